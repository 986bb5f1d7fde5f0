# A key ending in _one or _none is used when the count is 1 or 0.
title: Fireball Island

pawn: {red: Red, blue: Blue, orange: Orange, pink: Pink, green: Green, yellow: Yellow, purple: Purple,
  white: White, black: Black}

place:
  witchlord: Witchlord Trail
  thunder: Thunder Alley
  beach: Beach
  blister: Blister Run
  gully: Gully
  chute: Chute
  cave3_steps: Cave Steps
  cave6_path: Cave Path
  high_road: High Road
  low_road: Low Road
  bluff: Bluff
  chasm: Chasm
  viper: Viper Pass
  dock_run: Dock Run
  bridge: Bridge
  cave: Cave
  pit: Pit
  start: Start
  witchlord_step: Witchlord Step
  vulkar_point: Vul-Kar Point
  road_fork: Fork
  viper_landing: Viper Landing
  dock: Dock
  water: Water
  idol: Vul-Kar
  marble_south: south marble
  marble_east: east marble
  marble_northeast: north-east marble
  marble_northwest: north-west marble

card:
  fireball: Fireball
  fake_jewel: Fake Jewel
  cancel: Cancel
  talisman: Talisman
  reroll: Reroll
  extra_turn: Extra Turn
  take_card: Take a Card
  move_ahead_4: Move Ahead 4
  move_ahead_5: Move Ahead 5
  move_ahead_6: Move Ahead 6
  move_back_1: Move Back 1
  move_back_2: Move Back 2
  move_back_3: Move Back 3
  double: Double

effect:
  fireball: Roll a fireball.
  fake_jewel: Keep the jewel when you are robbed.
  cancel: Stop the card just played.
  talisman: Stop a fireball before it rolls.
  reroll: The die is rolled again.
  extra_turn: Play one more turn.
  take_card: Take a card from an opponent.
  move_ahead_4: Whoever is up moves 4, with no roll.
  move_ahead_5: Whoever is up moves 5, with no roll.
  move_ahead_6: Whoever is up moves 6, with no roll.
  move_back_1: After their turn, an opponent goes back 1.
  move_back_2: After their turn, an opponent goes back 2.
  move_back_3: After their turn, an opponent goes back 3.
  double: The next roll counts twice.

way: {trail: the trail, cave: the caves}
gain: {theft: Steal the jewel, pick_up: Pick up the jewel, token: Take a token, none: The other way}

prompt:
  opening: "{who}, roll to see who starts"
  roll: "{who}, roll the die"
  roll_cave: "{who}, roll for a cave"
  declare: "{who}, how will you leave the cave?"
  stand_up: "{who}, stand your pawn up"
  move: "{who}, move {count} spaces"
  move_back: "{who}, move {other} back {count} spaces"
  move_back_one: "{who}, move {other} back 1 space"
  go_to: "{who}, go to {place}"
  one: "{who} rolled a 1: fireball!"
  stay: "{who} cannot move"
  theft: "{who}, {other} is stealing your jewel!"
  card: "{who} plays {card}"
  card_on: "{who} plays {card} on {other}"
  fireball_coming: "{who} is about to roll a fireball"
  fireball: "{who}, roll a fireball!"
  who_was_hit: Who was hit?
  hit: "Hit: {seats}!"
  missed: Nobody was hit
  tidy: Put the pieces in place
  winner: "{who} wins!"
  undone: "Taken back: {what}"
  floor: "{who}, play a card or put them away"
  more: "{who}, {count} more spaces"
  more_one: "{who}, 1 more space"
  is_it: "{who}: {place}?"
  where: "{who}, where did you stop?"
  touched: "Close! Did it touch {seats}?"
  accident: Oops, that was no fireball!
  out_of_step: A pawn is out of place
  claim: "{who} wanted to play {card}. Allow it?"
  undo: Take this back?
  resume: Play goes on from here

detail:
  double: This roll counts double.
  unseen: "I cannot see {who}. Tap the pawn's space on the map."
  covered: A hand is in my way.
  if_not: If not, tap the right space on the map.
  tap_where: Tap that space on the map.
  lost: I cannot find the board. Slide it back under the camera, or play by tapping.
  not_there: "Not {place}."
  in_reach: "{who}: try {marbles}."
  nobody_in_reach: Nobody seems to be in reach. Roll one anyway.
  mark_hits: Tap each pawn that was knocked or touched, then OK.
  correct_hits: Tap a pawn to correct me.
  stand_pawn: "Stand {who} on {place}."
  lay_pawn: "Lay {who} in {place}."
  put_jewel: "Put the jewel on {place}."
  jewel_to_idol: Give the jewel back to the idol.
  take_jewel: "{who}, take the jewel from the idol."
  put_back: "Put back: {marbles}."
  put_marbles: Put the marbles back.
  undone: Set the pawns as on the map, then press OK.
  tap_end: Move the pawn, then tap its space.
  reroll: For a Reroll, hold your own button.
  cancel: To cancel it, hold your own button.
  talisman: For a Talisman, hold your own button.
  theft: For a Fake Jewel, hold your own button.
  tap_face: Throw the die, and tap its number.
  turns_left: "{count} extra turns to come."
  turns_left_one: 1 extra turn to come.
  claim: It came just too late. If you all agree, I will go back to that moment.

rule:
  game_over: The game is over.
  not_started: First find out who starts.
  not_now: Not just now.
  unknown_player: That player is not in this game.
  unknown_place: That place is not on the map.
  stand_up_first: A pawn that is lying down spends its turn standing up.
  declare_first: Choose the trail or the caves before you roll.
  cave_has_no_trail: No trail leaves this cave.
  move_first: Move the pawn first.
  no_move_due: No pawn has to move now.
  full_count: Move the full count, with no turning back.
  occupied: That place is taken.
  no_walking_in: Nobody walks into a pit or the water.
  stop_on_bridge: You must stop on an empty bridge.
  stop_at_summit: You must stop at the idol while it has the jewel.
  climb_to_bridge: From the water, you climb towards the bridge.
  dock_needs_jewel: Only the jewel's holder may enter the dock.
  cave_of_the_die: The die decides which cave.
  dock_needs_a_move: The dock can only be reached by a move.
  pieces_first: Put the pieces right first, or skip.
  which_path: Two paths lead there. Which did you take?
  no_token: You have no token.
  hand_full: Your hand is full.
  no_trade_while_taking: Wait until you have taken your card.
  not_in_hand: You do not have that card.
  only_cancel_now: Only Cancel can answer a card.
  nothing_to_cancel: There is no card to cancel.
  fireball_between_moves: Wait until the move or fireball is over.
  not_being_robbed: Keep it for when you are robbed.
  no_fireball_due: No marble is about to roll.
  no_roll_to_void: Play it just after a roll.
  before_a_roll: Play it before the roll.
  one_double: A Double is already waiting.
  needs_opponent: Choose an opponent.
  no_card_to_take: There is no card to take.
  protected: Jewel and token protect that hand.
  no_effect: It would do nothing now.
  back_after_their_turn: Play it on an opponent's turn, or just after.
  back_sheltered: Not on a pawn in a cave, a pit or the water.
  back_barred: A pawn cannot be sent back into that place.
  back_must_lose_ground: The pawn must end farther from its goal.
  no_such_face: A die shows 1 to 6.
  tap_the_die: You are playing with the real die.
  jewel_on_a_trail: The jewel lies on a trail or a bridge.
  finish_first: Finish the card or theft under way first.

news:
  die_rolled: "{who} rolled {pips}."
  turn_passed: "{who} plays again."
  declared: "{who} chose {way}."
  stood_up: "{who} stood up."
  moved: "{who} went to {place}."
  stayed: "{who} did not move."
  card_drawn: "{who} drew a card."
  reshuffled: The cards were shuffled.
  card_played: "{who} played {card}."
  card_cancelled: "{card} was cancelled."
  card_fizzled: "{card} did nothing."
  card_returned: "{who} took back {card}."
  card_taken: "{who} took a card from {other}."
  token_gained: "{who} takes a token."
  token_traded: "{who} traded a token."
  jewel_taken: "{who} takes the jewel, and 3 more turns!"
  jewel_stolen: "{who} stole the jewel from {other}!"
  theft_foiled: "It was a fake! {other} keeps the jewel."
  jewel_dropped: "The jewel fell on {place}."
  jewel_picked_up: "{who} picks up the jewel!"
  fireball_stopped: "{who} stopped the fireball."
  fireball_missed: The fireball missed.
  hit: "{who} was hit, and goes to {place}."
  spared: "{who} was hit in a safe place."
  repositioned: "Correction: {who} is on {place}."
  map_mended: The map was corrected.
  won: "{who} reached the dock with the jewel!"
  jewel_handed: "Correction: {who} has the jewel."
  jewel_laid: "Correction: the jewel is on {place}."
  jewel_restored: "Correction: the idol has the jewel."
  token_set: "Correction: the token of {who} is {token}."
  turn_set: "Correction: it is the turn of {who}."
  marble_rolled: A marble was rolled.
  went_on: Play went on.

camera_state:
  "off": No camera
  moving: Watching
  hand: Hand in view
  lost: Board not found
  still: Board in sight

button:
  roll: Roll
  ok: OK
  undo: Undo
  player: "{who}"
  play: Play
  trade: Trade my token
  put_away: Put away
  let_go: Let it go
  rolled: Rolled
  by_trail: By the trail
  by_cave: By the caves
  board_is_right: The board is right
  skip: Skip
  "yes": "Yes"
  allow: Allow it anyway
  path: "{gains}"
  new_game: New game
  start: Start
  menu: Menu
  calibrate: Calibrate the camera
  check_board: Check my board
  mend: Correct the map
  cards: Cards
  back: Back
  next: Next
  save: Save
  leave: Leave
  carry_on: Back to the game
  "no": "No"
  redo: Redo
  why: Why?
  face: "{pips}"
  too_late: Just too late? Ask the table
  close: Close
  rematch: Rematch
  name: Name
  erase: Erase
  space: Space
  rules: Rules
  history: History
  earlier: Earlier
  later: Later
  settings: Settings
  self_test: Self-test
  shut_down: Shut down
  sure_shut_down: Tap again to shut down
  correct: Correct the game
  stand: Stand it up
  lay: Lay it down
  give_jewel: Give it the jewel
  give_turn: Begin its turn
  token: "Token: {token}"
  to_idol: Back to the idol

screen:
  who_plays: Who is playing? Tap 2 to 4 pawns, going clockwise round the table.
  seat: "Button {count}"
  slow_motion: Slow motion
  demo_help: |-
    Drag a pawn or the jewel. Click a pawn to stand it up or lay it down.
    Flick a marble or the idol towards a trail. Click a marble to put it back.
    Space: Roll    Enter: OK    Backspace: Undo    Hold 1 to 4: a player's cards
  covered: "{who}, hold your button or tap here to see your cards."
  no_cards: "{who}, you have no cards."
  fireball: Fireball!
  story: "The story of {count} turns"
  turn: "Turn {count}"
  name_of: "Who plays {pawns}?"
  abandons: Starting ends the game under way.
  code: An adult's code, please
  code_again: The same four digits again
  new_code: Choose four digits
  correct: Choose a piece below the map, then tap where it is.

piece:
  idol: The idol's marble
  jewel: The jewel
  tokens: One or more tokens

title_of:
  camera: Which camera is over the board?
  pieces: Has your box lost any pieces?
  aim: Aim the camera
  landmarks: Show me a few landmarks
  overlay: Is each dot on its space?
  pawns: Show me the pawns
  blind: What the camera cannot see
  trial: Try it out

help:
  camera: Choose the one that shows the board.
  pieces: Tap each one that is missing. A bead will do for the jewel or a token. I will remember your answer.
  aim: Set the board up with its marbles and jewel, and no pawns.
  landmarks: Slide your finger to it, then let go.
  overlay: Drag any dot that is off. Its neighbours will follow.
  pawns: Choose 2 to 4 colours, and stand each pawn in its ring.
  blind: Moves to a red dot may need a tap. Tap a dot to change it, as for a space behind a ridge.
  trial: Move the pawns about, and lay one down. If I follow them, save.

wizard:
  hold_still: Hands away, please. I am looking...
  well_aimed: The picture is good.
  mains: "Mains: {hertz} Hz"
  by_hand: Place by hand
  landmark: "Touch {place}."
  piece: "{piece}"
  pawn: "{pawns}"
  camera_pi: "Pi camera {number}"
  camera_usb: "USB camera {number}"
  camera_file: "{name}"
  hidden: "Hidden: {places}."
  none_hidden: Every space seems to be in view.
  seen: "{pawns}: {place}"
  lying: "{pawns}: {place}, lying"
  unseen: "{pawns}: not seen"

problem:
  no_camera: The camera gives no picture. Check its cable.
  dark: It is too dark. Add a lamp.
  glare: There is glare. Move the lamp to one side.
  blurred: The picture is blurred. Focus the lens, or wipe it.
  no_marbles: I cannot find four red marbles. If yours are of another colour, go on.
  no_trails: I cannot make out the trails.
  cut_off: Some spaces are cut off. Raise the camera, or slide the board.
  slanted: I cannot make out some spaces. Hang the camera higher, and more squarely above.
  too_far: The board looks too small. Lower the camera.
  landmarks: Those points do not match the board. Try again.
  board_moved: The board has moved. Go back and aim again.
  hand: Something is over the board.
  no_pawn: "I do not see the right pawn on {place}."
  picture: This camera's picture is too small.
  file: It could not be saved. Is the disk full?
  poor_fit: I am not sure of this. Check every dot.
  alike: "These look alike, and I may mix them up: {pawns}. Swap one, or go on anyway."

editor:
  overview: >-
    Our map was drawn from one photo. Compare the colours with your booklet: each shows which pit a space
    sends you to, and white is safe. Tap a space to change it.
  place_help: The buttons show how this place is now. Tap one to change it.
  link_help: Tap another place to join it to this one, or to part them. For a pit, tap its rubble.
  add_help: Tap a neighbour to put a space between the two, or tap where the new space is.
  doubt_place: "{places}: is it there on your board, with this shade?"
  doubt_cave: "{places}: does it bear this number on your board?"
  doubt_link: "Can a pawn step between these two? {places}"
  doubts: "Check {count} doubts"
  doubts_one: Check 1 doubt
  doubts_none: No doubts left
  dark: "Dark: card"
  light: Light
  safe: Safe
  sent_to: "If hit: {place}"
  number: "Number {number}"
  link: Link
  add: Add a space
  remove: Remove
  whole_board: Whole board
  skip: Not sure
  settled: Now right
  total: "{count} cards. A change counts from the next game."
  small_deck: "The deck needs at least {count} cards."
  cut_off: "No trail leads to: {places}."
  no_rubble: "A pit's rubble must be a trail space: {places}."
  unplayable: "The board cannot be played like this. Look at: {places}."

decimal_mark: "."
token: {unclaimed: not won yet, held: in hand, spent: traded}
feat: {fireballs: Fireballs, hits_taken: Times hit, thefts: Thefts, cards: Cards played}

crossing:
  roll: Everyone has seen the die. The same roll will come again.
  marble: The marble has really rolled. Its hits will be forgotten.
  card: That card has been seen, and will not be a secret.

checklist:
  pawns: Pawns on the start
  pawns_away: "Stand on the start: {pawns}"
  marbles: Marbles on their perches, and one in the idol
  jewel: Jewel beside the idol

fault:
  camera: The camera gives no picture. Play by touch until it is back.
  calibration: The camera needs calibrating again. Play by touch until then.
  vision: I could not read the picture. Play by touch while I try again.
  buttons: No button box was found. Use the screen.
  saving: The game is not being saved. The disk is full or read-only.
  recovered: A saved file was damaged. I have kept what could be read.
  internal: Something went wrong, and the game goes on. Self-test can write a report.

setting:
  language: Language
  volume: Volume
  muted: Mute
  speech: Spoken prompts
  map_turn: Turn the map to match the table
  rotation: Turn the screen
  adult_code: Adult's lock on undo and corrections
  countdown: Countdown for cards
  after_turn: Pause after a turn
  own_button_rolls: Your own button rolls
  real_die: Use the real die
  open_hands: Cards face up
  dark_spaces_safe: "House rule, next game: dark spaces are safe"

value: {auto: Auto, ok: Until OK, sound: "{number}%", screen: "{number}°", delays: "{number} s"}

topic:
  goal: The goal
  moving: Moving
  caves: Caves
  fireballs: Fireballs
  jewel: The jewel
  cards: Playing cards
  faces: The 14 cards
  buttons: The buttons

lesson:
  goal: |-
    Climb to the idol, take its jewel, and carry it to the dock. Whoever brings it there wins.
    The others will try to rob you on the way, and to knock you down with fireballs.
    Everyone starts with one card. The highest roll begins, and turns go clockwise.
  moving: |-
    Roll, and move exactly that many spaces, any way you like, with no turning back. On a 1, stay where you are and roll a fireball.
    A space with a pawn on it counts. If you would end there, go on to the next free one.
    An empty bridge always stops you.
    End on a dark space, and you draw a card. A hand holds four at most.
  caves: |-
    You may step into an empty cave, even with steps to spare. Roll again at once, and go to the cave with that number. If it is taken, stay.
    On your next turn, choose before you roll: out by the trail, or on to another cave. Cave 4 has no trail.
    A 1 is a fireball here too.
  fireballs: |-
    Push one marble, or the one in the idol, and try to hit someone. A touch is a hit.
    Hit on a trail, you lie down in its pit. You spend a turn standing up, and then leave by the rubble beside it.
    Hit on a bridge, you fall in the water, and climb back towards the bridge.
    Either way you drop the jewel. Caves and a few trails are safe.
  jewel: |-
    The first to reach the idol stops there, takes the jewel, fills their hand, rolls a fireball and plays three more turns.
    Pass the holder to steal it, or pass a dropped jewel to pick it up. Only its holder may enter the dock.
    Pass the Witchlord Step for a token. Trade it at any time to fill your hand. With both jewel and token, nobody can take your cards.
  cards: |-
    Many cards can be played on another player's turn. Hold your button, or tap your name: the clock stops and your cards appear. Shield them with your hand.
    Bright cards can be played now. The others say why not.
    Move Back must leave a pawn farther from its goal, and never sends it into a cave or the dock.
    Just too late? Tap the card, and ask the table.
  buttons: |-
    Press Roll, then move your pawn. I see the move once your hand is away. If I do not, tap the space.
    OK does what the green button says.
    Undo takes back one step at a time, and the same rolls and cards come again.
    If the board and I disagree, put the pieces as the map shows, or tell me that the board is right.

check:
  camera: Camera
  calibration: Calibration
  buttons: Buttons
  screen: Screen
  sound: Sound
  power: Power
  heat: Heat
  storage: Storage
  files: Files

doctor:
  camera: "{rate} frames a second."
  slow_camera: "Only {rate} frames a second, too few for marbles. Add light, or use a camera module."
  no_camera: "No camera. With the power off, check both ends of its cable. {reason}"
  in_use: In use by the running app. Open its Menu, then Self-test.
  calibration: "Fits at {fit}%. Hidden spaces: {hidden}."
  poor_calibration: "Fits at {fit}%. Hidden spaces: {hidden}. Hang the camera squarely above, and calibrate again."
  uncalibrated: Not calibrated. Choose "Calibrate the camera" in the menu.
  alike: "These pawns look alike: {pawns}. Swap one, and calibrate again."
  buttons: The pins are open.
  stuck: A button is down. Free it, or check its wire for a short to ground.
  no_buttons: "No button box. The screen and keyboard do the same. {reason}"
  screen: A screen and OpenGL are there.
  no_screen: No screen was found. Check its ribbon and its power leads.
  no_opengl: OpenGL is missing. Install libgl1 and libgl1-mesa-dri.
  sound: A sound device and speech are there.
  no_sound: No sound device. Plug in a USB speaker, or play in silence.
  no_speech: Effects only. Install espeak-ng for spoken prompts.
  power: The voltage is good.
  weak: The voltage is too low. Use the official power supply.
  heat: "{degrees} °C."
  hot: "{degrees} °C, which slows the Pi down. Give it air, or a fan."
  no_sensor: This machine does not say.
  storage: "{free} MB free."
  full: "Only {free} MB free. Delete something, or use a larger card."
  read_only: "{folder} cannot be written. Check its owner, or replace the card."
  files: The settings, board and deck are sound.
  bad_file: "{reason}"

test:
  buttons: Press each button, and it turns green. The LEDs light in turn, with the dot. If one does not, check its wire, and which way round the LED is.
  touch: Touch
  corners: Tap the four corners. If they answer in the wrong place, change "Turn the screen".
  report: Report
  writing: Writing the report...
  kept: "Saved as reports/{name}. For a copy, plug in a USB stick and tap again."
  on_stick: "Copied to the USB stick as {name}."
  privacy: Its pictures may show people. Nothing has been sent.
  failed: "No report: {reason}"

rescue:
  title: "{name} cannot be read"
  help: Mend the file and start again, or choose below. The broken file is set aside, not deleted.
  backup: Use the last good copy
  defaults: Use the defaults
