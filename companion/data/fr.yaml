# A key ending in _one or _none is used when the count is 1 or 0. A no-break space (\_) goes before ! ? and :
title: L'Île Infernale

pawn: {red: Rouge, blue: Bleu, orange: Orange, pink: Rose, green: Vert, yellow: Jaune, purple: Violet,
  white: Blanc, black: Noir}

place:
  witchlord: Piste du Sorcier
  thunder: Allée du Tonnerre
  beach: Plage
  blister: Piste Brûlante
  gully: Ravin
  chute: Descente
  cave3_steps: Marches
  cave6_path: Sentier
  high_road: Route Haute
  low_road: Route Basse
  bluff: Promontoire
  chasm: Gouffre
  viper: Col de la Vipère
  dock_run: Chemin du Port
  bridge: Pont
  cave: Grotte
  pit: Fosse
  start: Départ
  witchlord_step: Pas du Sorcier
  vulkar_point: Point Vul-Kar
  road_fork: Fourche
  viper_landing: Palier de la Vipère
  dock: Port
  water: Zone de pénalité
  idol: Vul-Kar
  marble_south: boule sud
  marble_east: boule est
  marble_northeast: boule nord-est
  marble_northwest: boule nord-ouest

card:
  fireball: Boule de feu
  fake_jewel: Faux joyau
  cancel: Annulez
  talisman: Talisman
  reroll: Relancez le dé
  extra_turn: Rejouez un tour
  take_card: Prenez une carte
  move_ahead_4: Avancez de 4
  move_ahead_5: Avancez de 5
  move_ahead_6: Avancez de 6
  move_back_1: Reculez de 1
  move_back_2: Reculez de 2
  move_back_3: Reculez de 3
  double: Doublez

effect:
  fireball: Fais rouler une boule de feu.
  fake_jewel: Garde le joyau quand on te le vole.
  cancel: Arrête la carte qu'on vient de jouer.
  talisman: Arrête une boule avant qu'elle roule.
  reroll: Le dé est lancé de nouveau.
  extra_turn: Joue un tour de plus.
  take_card: Pioche chez un adversaire.
  move_ahead_4: Celui qui joue avance de 4, sans dé.
  move_ahead_5: Celui qui joue avance de 5, sans dé.
  move_ahead_6: Celui qui joue avance de 6, sans dé.
  move_back_1: Après son tour, un adversaire recule de 1.
  move_back_2: Après son tour, un adversaire recule de 2.
  move_back_3: Après son tour, un adversaire recule de 3.
  double: Le prochain lancer compte double.

way: {trail: la piste, cave: les grottes}
gain: {theft: Voler le joyau, pick_up: Ramasser le joyau, token: Prendre un jeton, none: L'autre chemin}

prompt:
  opening: "{who}, lance le dé pour savoir qui commence"
  roll: "{who}, lance le dé"
  roll_cave: "{who}, lance le dé pour changer de grotte"
  declare: "{who}, par où sors-tu de la grotte\_?"
  stand_up: "{who}, remets ton aventurier debout"
  move: "{who}, avance de {count} cases"
  move_back: "{who}, fais reculer {other} de {count} cases"
  move_back_one: "{who}, fais reculer {other} d'une case"
  go_to: "{who}, va dans la {place}"
  one: "{who} a fait 1\_: boule de feu\_!"
  stay: "{who} ne peut pas bouger"
  theft: "{who}, {other} te vole le joyau\_!"
  card: "{who} joue «\_{card}\_»"
  card_on: "{who} joue «\_{card}\_» contre {other}"
  fireball_coming: "{who} va lancer une boule de feu"
  fireball: "{who}, fais rouler une boule de feu\_!"
  who_was_hit: "Qui a été touché\_?"
  hit: "Touché\_: {seats}\_!"
  missed: Personne n'a été touché
  tidy: Remettez les pièces en place
  winner: "{who} gagne\_!"
  undone: "Annulé\_: «\_{what}\_»"
  floor: "{who}, joue une carte ou range-les"
  more: "{who}, encore {count} cases"
  more_one: "{who}, encore 1 case"
  is_it: "{who}\_: {place}\_?"
  where: "{who}, où est ton aventurier\_?"
  touched: "De justesse\_! A-t-elle touché {seats}\_?"
  accident: "Oups, cette boule ne compte pas\_!"
  out_of_step: Un pion n'est pas à sa place
  claim: "{who} voulait jouer «\_{card}\_». D'accord\_?"
  undo: "Revenir là-dessus\_?"
  resume: La partie reprend ici

detail:
  double: Ce lancer compte double.
  unseen: "Je ne vois pas {who}. Touche sa case sur le plan."
  covered: Une main me cache la vue.
  if_not: Sinon, touche la bonne case sur le plan.
  tap_where: Touche sa case sur le plan.
  lost: Je ne trouve plus le plateau. Remettez-le sous la caméra, ou jouez à l'écran.
  not_there: "{place}\_: non."
  in_reach: "Pour viser {who}\_: {marbles}."
  nobody_in_reach: Personne ne semble à portée. Lance quand même.
  mark_hits: Choisis chaque pion renversé ou frôlé, puis OK.
  correct_hits: Choisis un pion pour me corriger.
  stand_pawn: "{who} debout\_: {place}."
  lay_pawn: "{who} couché\_: {place}."
  put_jewel: "Le joyau\_: {place}."
  jewel_to_idol: Rendez le joyau à l'idole.
  take_jewel: "{who}, prends le joyau de l'idole."
  put_back: "À remettre\_: {marbles}."
  put_marbles: Les boules à leur place.
  undone: Placez les pions comme sur le plan, puis OK.
  tap_end: Déplace le pion, puis touche sa case.
  reroll: Pour faire relancer, maintiens ton bouton.
  cancel: Pour l'annuler, maintiens ton bouton.
  talisman: Pour un Talisman, maintiens ton bouton.
  theft: Pour un Faux joyau, maintiens ton bouton.
  tap_face: Lance le dé, puis touche son résultat.
  turns_left: "Encore {count} tours en plus."
  turns_left_one: Encore 1 tour en plus.
  claim: C'était un peu tard. Si tout le monde accepte, je reviens à ce moment-là.

rule:
  game_over: La partie est finie.
  not_started: Il faut d'abord savoir qui commence.
  not_now: Pas maintenant.
  unknown_player: Ce joueur n'est pas dans la partie.
  unknown_place: Cette case n'est pas sur le plan.
  stand_up_first: Un aventurier couché passe son tour à se relever.
  declare_first: Choisis la piste ou les grottes avant de lancer.
  cave_has_no_trail: Aucune piste ne sort de cette grotte.
  move_first: Déplace d'abord le pion.
  no_move_due: Aucun pion ne doit bouger.
  full_count: Il faut le compte exact, sans demi-tour.
  occupied: Cette place est prise.
  no_walking_in: On ne marche ni dans une fosse ni dans l'eau.
  stop_on_bridge: Il faut s'arrêter sur un pont libre.
  stop_at_summit: Il faut s'arrêter à l'idole tant qu'elle a le joyau.
  climb_to_bridge: En sortant de l'eau, on grimpe vers le pont.
  dock_needs_jewel: On n'entre au port qu'avec le joyau.
  cave_of_the_die: C'est le dé qui choisit la grotte.
  dock_needs_a_move: On n'arrive au port qu'en s'y déplaçant.
  pieces_first: Remettez d'abord les pièces en place, ou passez.
  which_path: "Deux chemins mènent là. Lequel as-tu pris\_?"
  no_token: Tu n'as pas de jeton.
  hand_full: Ta main est pleine.
  no_trade_while_taking: Attends d'avoir pris ta carte.
  not_in_hand: Tu n'as pas cette carte.
  only_cancel_now: "Seule «\_Annulez\_» répond à une carte."
  nothing_to_cancel: Il n'y a pas de carte à annuler.
  fireball_between_moves: Attends la fin de l'action en cours.
  not_being_robbed: Garde-la pour quand on te vole.
  no_fireball_due: Aucune boule ne va rouler.
  no_roll_to_void: À jouer juste après un lancer.
  before_a_roll: À jouer avant le lancer.
  one_double: Le prochain lancer est déjà doublé.
  needs_opponent: Choisis un adversaire.
  no_card_to_take: Il n'y a pas de carte à prendre.
  protected: Le joyau et le jeton protègent cette main.
  no_effect: Elle serait sans effet.
  back_after_their_turn: À jouer au tour d'un adversaire, ou juste après.
  back_sheltered: Pas contre un pion dans une grotte, une fosse ou l'eau.
  back_barred: On ne peut pas faire reculer un pion jusque-là.
  back_must_lose_ground: Le pion doit finir plus loin de son but.
  no_such_face: Un dé va de 1 à 6.
  tap_the_die: Vous jouez avec le vrai dé.
  jewel_on_a_trail: Le joyau se pose sur une piste ou un pont.
  finish_first: Terminez d'abord la carte ou le vol en cours.

news:
  die_rolled: "{who} a fait {pips}."
  turn_passed: "{who} rejoue."
  declared: "{who} a choisi {way}."
  stood_up: "{who} se relève."
  moved: "{who}\_: {place}."
  stayed: "{who} reste sur place."
  card_drawn: "{who} pioche une carte."
  reshuffled: Les cartes sont mélangées.
  card_played: "{who} a joué «\_{card}\_»."
  card_cancelled: "La carte «\_{card}\_» est annulée."
  card_fizzled: "«\_{card}\_» reste sans effet."
  card_returned: "{who} reprend «\_{card}\_»."
  card_taken: "{who} prend une carte à {other}."
  token_gained: "{who} prend un jeton."
  token_traded: "{who} échange son jeton."
  jewel_taken: "{who} prend le joyau et gagne 3 tours\_!"
  jewel_stolen: "{who} vole le joyau à {other}\_!"
  theft_foiled: "C'était un faux\_! {other} garde le joyau."
  jewel_dropped: "Le joyau tombe\_: {place}."
  jewel_picked_up: "{who} ramasse le joyau\_!"
  fireball_stopped: "{who} arrête la boule de feu."
  fireball_missed: La boule n'a touché personne.
  hit: "{who} est touché\_: {place}."
  spared: "{who} est touché, mais à l'abri."
  repositioned: "Correction\_: {who} est ici, {place}."
  map_mended: Le plan a été corrigé.
  won: "{who} arrive au port avec le joyau\_!"
  jewel_handed: "Correction\_: {who} a le joyau."
  jewel_laid: "Correction\_: le joyau est ici, {place}."
  jewel_restored: "Correction\_: l'idole a le joyau."
  token_set: "Correction\_: {who}, jeton {token}."
  turn_set: "Correction\_: c'est à {who} de jouer."
  marble_rolled: Une boule a roulé.
  went_on: Le jeu a continué.

camera_state:
  "off": Pas de caméra
  moving: J'observe
  hand: Main en vue
  lost: Plateau introuvable
  still: Plateau en vue

button:
  roll: Lancer
  ok: OK
  undo: Retour
  player: "{who}"
  play: Jouer
  trade: Échanger mon jeton
  put_away: Ranger
  let_go: Laisser faire
  rolled: C'est fait
  by_trail: Par la piste
  by_cave: Par les grottes
  board_is_right: Le plateau a raison
  skip: Passer
  "yes": Oui
  allow: Accepter quand même
  path: "{gains}"
  new_game: Nouvelle partie
  start: Commencer
  menu: Menu
  calibrate: Régler la caméra
  check_board: Vérifier mon plateau
  mend: Corriger le plan
  cards: Cartes
  back: Précédent
  next: Suivant
  save: Enregistrer
  leave: Quitter
  carry_on: Reprendre la partie
  "no": Non
  redo: Rétablir
  why: "Pourquoi\_?"
  face: "{pips}"
  too_late: "Un peu tard\_? Demander aux autres"
  close: Fermer
  rematch: Revanche
  name: Prénom
  erase: Effacer
  space: Espace
  rules: Règles
  history: Historique
  earlier: Avant
  later: Après
  settings: Réglages
  self_test: Autotest
  shut_down: Éteindre
  sure_shut_down: Encore une fois pour éteindre
  correct: Corriger la partie
  stand: Le relever
  lay: Le coucher
  give_jewel: Lui donner le joyau
  give_turn: Commencer son tour
  token: "Jeton\_: {token}"
  to_idol: Le rendre à l'idole

screen:
  who_plays: "Qui joue\_? Choisissez 2 à 4 pions, dans le sens des aiguilles d'une montre."
  seat: "Bouton {count}"
  slow_motion: Ralenti
  demo_help: |-
    Glissez un pion ou le joyau. Un clic relève ou couche un pion.
    Poussez une boule ou l'idole vers une piste. Un clic remet une boule en place.
    Espace : Lancer    Entrée : OK    Retour arrière : Retour    Maintenir 1 à 4 : cartes
  covered: "{who}, maintiens ton bouton ou touche ici pour voir tes cartes."
  no_cards: "{who}, tu n'as pas de carte."
  fireball: "Boule de feu\_!"
  story: "L'histoire de ces {count} tours"
  turn: "Tour {count}"
  name_of: "Qui joue {pawns}\_?"
  abandons: Commencer met fin à la partie en cours.
  code: Le code d'un adulte, s'il te plaît
  code_again: Les mêmes chiffres, encore une fois
  new_code: Choisissez quatre chiffres
  correct: Choisissez une pièce sous le plan, puis touchez sa case.

piece:
  idol: La boule de l'idole
  jewel: Le joyau
  tokens: Un ou plusieurs jetons

title_of:
  camera: "Quelle caméra voit le plateau\_?"
  pieces: "Manque-t-il des pièces dans la boîte\_?"
  aim: Cadrez le plateau
  landmarks: Montrez-moi quelques repères
  overlay: "Chaque point est-il sur sa case\_?"
  pawns: Montrez-moi les pions
  blind: Ce que la caméra ne voit pas
  trial: Faites un essai

help:
  camera: Choisissez celle qui montre le plateau.
  pieces: Touchez celles qui manquent. Une perle peut remplacer le joyau ou un jeton. Je m'en souviendrai.
  aim: Préparez le plateau avec ses boules et le joyau, sans les pions.
  landmarks: Glissez le doigt jusque-là, puis lâchez.
  overlay: Faites glisser un point mal placé. Ses voisins suivront.
  pawns: Choisissez 2 à 4 couleurs, et posez chaque pion dans son cercle.
  blind: Pour aller sur un point rouge, il faudra parfois toucher l'écran. Touchez un point pour le changer.
  trial: Déplacez les pions, couchez-en un. Si je les suis, enregistrez.

wizard:
  hold_still: Écartez les mains, je regarde...
  well_aimed: L'image est bonne.
  mains: "Secteur\_: {hertz}\_Hz"
  by_hand: Placer à la main
  landmark: "Touchez\_: {place}."
  piece: "{piece}"
  pawn: "{pawns}"
  camera_pi: "Caméra Pi {number}"
  camera_usb: "Caméra USB {number}"
  camera_file: "{name}"
  hidden: "Cases cachées\_: {places}."
  none_hidden: Toutes les cases semblent visibles.
  seen: "{pawns}\_: {place}"
  lying: "{pawns}\_: {place}, couché"
  unseen: "{pawns}\_: introuvable"

problem:
  no_camera: La caméra ne donne pas d'image. Vérifiez son câble.
  dark: Il fait trop sombre. Ajoutez une lampe.
  glare: Il y a un reflet. Décalez la lampe.
  blurred: L'image est floue. Réglez ou essuyez l'objectif.
  no_marbles: Je ne trouve pas quatre boules rouges. Si les vôtres sont d'une autre couleur, continuez.
  no_trails: Je ne distingue pas les pistes.
  cut_off: Des cases sortent de l'image. Montez la caméra ou glissez le plateau.
  slanted: Je distingue mal certaines cases. Placez la caméra plus haut, bien au-dessus.
  too_far: Le plateau paraît trop petit. Baissez la caméra.
  landmarks: Ces points ne correspondent pas au plateau. Recommencez.
  board_moved: Le plateau a bougé. Revenez au cadrage.
  hand: Quelque chose cache le plateau.
  no_pawn: "Je ne vois pas le bon pion ici\_: {place}."
  picture: L'image de cette caméra est trop petite.
  file: "Impossible d'enregistrer. Le disque est-il plein\_?"
  poor_fit: Je ne suis pas sûr de moi. Vérifiez chaque point.
  alike: "Je risque de confondre\_: {pawns}. Changez de pion, ou continuez quand même."

editor:
  overview: >-
    Notre plan vient d'une seule photo. Comparez avec votre notice : chaque couleur indique la fosse d'une
    case, et le blanc est à l'abri. Touchez une case pour la modifier.
  place_help: Les boutons montrent l'état de cette case. Touchez-en un pour le changer.
  link_help: Touchez une autre case pour la relier à celle-ci, ou les séparer. Pour une fosse, touchez son éboulis.
  add_help: Touchez une voisine pour insérer une case entre les deux, ou l'endroit de la nouvelle case.
  doubt_place: "{places}\_: cette case est-elle sur votre plateau, de cette teinte\_?"
  doubt_cave: "{places}\_: porte-t-elle ce numéro sur votre plateau\_?"
  doubt_link: "Passe-t-on de l'une à l'autre\_? {places}"
  doubts: "Vérifier {count} doutes"
  doubts_one: Vérifier 1 doute
  doubts_none: Plus aucun doute
  dark: "Sombre\_: carte"
  light: Claire
  safe: À l'abri
  sent_to: "Si touché\_: {place}"
  number: "Numéro {number}"
  link: Relier
  add: Ajouter une case
  remove: Supprimer
  whole_board: Tout le plateau
  skip: Je ne sais pas
  settled: C'est juste
  total: "{count} cartes. Un changement vaut dès la prochaine partie."
  small_deck: "Il faut au moins {count} cartes."
  cut_off: "Aucune piste ne mène ici\_: {places}."
  no_rubble: "L'éboulis d'une fosse doit être sur une piste\_: {places}."
  unplayable: "Le plateau est injouable ainsi. Voyez\_: {places}."

decimal_mark: ","
token: {unclaimed: à gagner, held: en main, spent: échangé}
feat: {fireballs: Boules lancées, hits_taken: Chutes, thefts: Vols, cards: Cartes jouées}

crossing:
  roll: Tout le monde a vu le dé. Il refera le même résultat.
  marble: La boule a vraiment roulé. Ses effets seront oubliés.
  card: "Cette carte a été vue\_: ce ne sera plus un secret."

checklist:
  pawns: Les pions sur le départ
  pawns_away: "À poser sur le départ\_: {pawns}"
  marbles: Les boules à leur place, dont une dans l'idole
  jewel: Le joyau près de l'idole

fault:
  camera: La caméra ne donne pas d'image. Jouez à l'écran en attendant.
  calibration: Il faut régler la caméra de nouveau. Jouez à l'écran en attendant.
  vision: Je n'ai pas pu lire l'image. Jouez à l'écran, je réessaie.
  buttons: Pas de boîtier de boutons. Utilisez l'écran.
  saving: "La partie n'est pas enregistrée\_: disque plein ou protégé."
  recovered: Un fichier était abîmé. J'ai gardé ce qui était lisible.
  internal: Un incident est survenu, la partie continue. L'autotest peut écrire un rapport.

setting:
  language: Langue
  volume: Volume
  muted: Couper le son
  speech: Consignes parlées
  map_turn: Tourner le plan comme le plateau
  rotation: Tourner l'écran
  adult_code: Code adulte pour annuler et corriger
  countdown: Compte à rebours des cartes
  after_turn: Pause après un tour
  own_button_rolls: Ton bouton lance le dé
  real_die: Jouer avec le vrai dé
  open_hands: Cartes visibles
  dark_spaces_safe: "Variante, prochaine partie\_: cases sombres à l'abri"

value: {auto: Auto, ok: Jusqu'à OK, sound: "{number}\_%", screen: "{number}°", delays: "{number}\_s"}

topic:
  goal: But du jeu
  moving: Se déplacer
  caves: Les grottes
  fireballs: Boules de feu
  jewel: Le joyau
  cards: Jouer une carte
  faces: Les 14 cartes
  buttons: Les boutons

lesson:
  goal: |-
    Grimpe jusqu'à l'idole, prends son joyau et porte-le au port. Celui qui l'y amène a gagné.
    En chemin, les autres voudront te le voler et te renverser à coups de boules de feu.
    Chacun reçoit une carte. Le plus fort lancer commence, puis on tourne dans le sens des aiguilles d'une montre.
  moving: |-
    Lance le dé et avance d'autant de cases, où tu veux, sans demi-tour. Sur un 1, reste sur place et fais rouler une boule de feu.
    Une case occupée compte. Si tu devais y finir, va jusqu'à la suivante qui est libre.
    Un pont libre t'arrête toujours.
    Si tu finis sur une case sombre, tu pioches. On n'a jamais plus de quatre cartes.
  caves: |-
    Tu peux entrer dans une grotte vide, même s'il te reste des pas. Relance aussitôt et va dans la grotte de ce numéro. Si elle est prise, reste.
    Au tour suivant, choisis avant de lancer entre la piste et une autre grotte. La grotte 4 n'a pas de piste.
    Ici aussi, un 1 donne une boule de feu.
  fireballs: |-
    Pousse une boule, ou celle de l'idole, en essayant de toucher quelqu'un. Frôler suffit.
    Touché sur une piste, tu te couches dans sa fosse. Tu passes un tour à te relever, puis tu sors par l'éboulis.
    Touché sur un pont, tu tombes à l'eau et tu regrimpes vers le pont.
    Dans les deux cas, tu lâches le joyau. Les grottes et quelques pistes sont à l'abri.
  jewel: |-
    Le premier arrivé à l'idole s'y arrête, prend le joyau, complète sa main, fait rouler une boule et rejoue trois tours.
    Dépasse le porteur pour le voler, ou passe sur un joyau tombé pour le ramasser. Seul le porteur entre au port.
    Le Pas du Sorcier te donne un jeton, le charme magique. Échange-le quand tu veux pour compléter ta main. Avec le joyau et le jeton, on ne peut pas te prendre de carte.
  cards: |-
    Beaucoup de cartes se jouent pendant le tour d'un autre. Maintiens ton bouton, ou touche ton nom. Le temps s'arrête et tes cartes apparaissent. Cache-les de la main.
    Les cartes claires peuvent être jouées. Les autres disent pourquoi c'est non.
    Un pion qui recule finit plus loin de son but, jamais dans une grotte ni au port.
    Si c'est un peu tard, touche la carte et demande aux autres.
  buttons: |-
    Appuie sur Lancer, puis déplace ton pion. Je le vois dès que ta main est partie. Sinon, touche sa case.
    OK fait ce que dit le bouton vert.
    Retour annule une action à la fois. Les mêmes dés et les mêmes cartes reviendront.
    Si le plateau et moi ne sommes pas d'accord, placez les pièces comme sur le plan, ou dites-moi que le plateau a raison.

check:
  camera: Caméra
  calibration: Réglage
  buttons: Boutons
  screen: Écran
  sound: Son
  power: Alimentation
  heat: Chaleur
  storage: Stockage
  files: Fichiers

doctor:
  camera: "{rate} images par seconde."
  slow_camera: "Seulement {rate} images par seconde, trop peu pour les boules. Éclairez plus, ou prenez un module caméra."
  no_camera: "Pas de caméra. Éteignez, puis vérifiez les deux bouts de son câble. {reason}"
  in_use: Le jeu s'en sert. Ouvrez son Menu, puis Autotest.
  calibration: "Ajusté à {fit}\_%. Cases cachées\_: {hidden}."
  poor_calibration: "Ajusté à {fit}\_%. Cases cachées\_: {hidden}. Placez la caméra bien au-dessus et recommencez."
  uncalibrated: "Pas encore fait. Choisissez «\_Régler la caméra\_» dans le menu."
  alike: "Ces pions se ressemblent\_: {pawns}. Changez-en un et recommencez."
  buttons: Les broches sont ouvertes.
  stuck: Un bouton est enfoncé. Libérez-le, ou cherchez un court-circuit sur son fil.
  no_buttons: "Pas de boîtier. L'écran et le clavier le remplacent. {reason}"
  screen: Un écran et OpenGL sont là.
  no_screen: Aucun écran trouvé. Vérifiez sa nappe et ses fils d'alimentation.
  no_opengl: OpenGL manque. Installez libgl1 et libgl1-mesa-dri.
  sound: Une sortie son et la parole sont là.
  no_sound: Pas de sortie son. Branchez une enceinte USB, ou jouez en silence.
  no_speech: Bruitages seuls. Installez espeak-ng pour les consignes parlées.
  power: La tension est bonne.
  weak: La tension est trop basse. Utilisez l'alimentation officielle.
  heat: "{degrees}\_°C."
  hot: "{degrees}\_°C, ce qui ralentit le Pi. Aérez-le, ou ajoutez un ventilateur."
  no_sensor: Cette machine ne le dit pas.
  storage: "{free}\_Mo libres."
  full: "Seulement {free}\_Mo libres. Faites de la place, ou prenez une carte plus grande."
  read_only: "Impossible d'écrire dans {folder}. Vérifiez ses droits, ou changez la carte."
  files: Les réglages, le plateau et les cartes sont valides.
  bad_file: "{reason}"

test:
  buttons: Appuyez sur chaque bouton, il devient vert. Les LED s'allument à tour de rôle, avec le point. Sinon, vérifiez le fil et le sens de la LED.
  touch: Tactile
  corners: "Touchez les quatre coins. S'ils répondent au mauvais endroit, changez «\_Tourner l'écran\_»."
  report: Rapport
  writing: J'écris le rapport...
  kept: "Enregistré dans reports/{name}. Pour une copie, branchez une clé USB et recommencez."
  on_stick: "Copié sur la clé USB\_: {name}."
  privacy: Ses images peuvent montrer des personnes. Rien n'a été envoyé.
  failed: "Pas de rapport\_: {reason}"

rescue:
  title: "{name} est illisible"
  help: Corrigez le fichier et redémarrez, ou choisissez ci-dessous. Le fichier abîmé est mis de côté, pas effacé.
  backup: Reprendre la dernière bonne copie
  defaults: Prendre les valeurs d'origine
