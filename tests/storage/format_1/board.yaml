format: 1
size_mm: [635.0, 480.0]
trails:
  witchlord:
    pit: pit_a
    spaces:
    - id: witchlord_1
      mm: [235.0, 401.0, 26.0]
      shade: dark
    - id: witchlord_2
      mm: [254.0, 391.0, 28.0]
      shade: light
    - id: witchlord_3
      mm: [277.0, 384.0, 29.0]
      shade: dark
    - id: witchlord_4
      mm: [302.0, 387.0, 31.0]
      shade: light
    - id: witchlord_5
      mm: [325.0, 388.0, 33.0]
      shade: light
    - id: witchlord_6
      mm: [351.0, 381.0, 34.0]
      shade: light
    - id: witchlord_7
      mm: [378.0, 384.0, 36.0]
      shade: dark
    - id: witchlord_8
      mm: [401.0, 394.0, 38.0]
      shade: light
    - id: witchlord_9
      mm: [425.0, 399.0, 39.0]
      shade: light
    - id: witchlord_10
      mm: [451.0, 394.0, 41.0]
      shade: dark
    - id: witchlord_11
      mm: [471.0, 384.0, 43.0]
      shade: light
    - id: witchlord_12
      mm: [496.0, 378.0, 44.0]
      shade: dark
    - id: witchlord_13
      mm: [515.0, 371.0, 46.0]
      shade: light
  thunder:
    pit: pit_b
    spaces:
    - id: thunder_1
      mm: [538.0, 342.0, 46.0]
      shade: light
    - id: thunder_2
      mm: [545.0, 329.0, 44.0]
      shade: light
    - id: thunder_3
      mm: [554.0, 310.0, 41.0]
      shade: dark
    - id: thunder_4
      mm: [560.0, 287.0, 39.0]
      shade: light
    - id: thunder_5
      mm: [554.0, 263.0, 36.0]
      shade: light
    - id: thunder_6
      mm: [554.0, 240.0, 34.0]
      shade: light
    - id: thunder_7
      mm: [559.0, 219.0, 31.0]
      shade: dark
    - id: thunder_8
      mm: [552.0, 196.0, 29.0]
      shade: light
    - id: thunder_9
      mm: [553.0, 169.0, 26.0]
      shade: light
    - id: thunder_10
      mm: [559.0, 145.0, 24.0]
      shade: dark
    - id: thunder_11
      mm: [561.0, 119.0, 21.0]
      shade: light
    - id: thunder_12
      mm: [539.0, 92.0, 19.0]
      shade: dark
    - id: thunder_13
      mm: [510.0, 88.0, 16.0]
      shade: light
    - id: thunder_14
      mm: [485.0, 82.0, 14.0]
      shade: dark
  beach:
    pit: pit_c
    spaces:
    - id: beach_1
      mm: [465.0, 81.0, 13.0]
      shade: light
    - id: beach_2
      mm: [454.0, 79.0, 14.0]
      shade: light
    - id: beach_3
      mm: [439.0, 78.0, 14.0]
      shade: dark
    - id: beach_4
      mm: [423.0, 64.0, 14.0]
      shade: light
    - id: beach_5
      mm: [403.0, 76.0, 15.0]
      shade: light
    - id: beach_6
      mm: [375.0, 82.0, 16.0]
      shade: dark
    - id: beach_7
      mm: [350.0, 85.0, 16.0]
      shade: light
  blister:
    pit: pit_c
    spaces:
    - id: blister_1
      mm: [480.0, 99.0, 14.0]
      shade: light
    - id: blister_2
      mm: [501.0, 119.0, 17.0]
      shade: light
    - id: blister_3
      mm: [509.0, 144.0, 20.0]
      shade: dark
    - id: blister_4
      mm: [492.0, 174.0, 24.0]
      shade: light
    - id: blister_5
      mm: [468.0, 197.0, 27.0]
      shade: light
    - id: blister_6
      mm: [455.0, 226.0, 30.0]
      shade: dark
    - id: blister_7
      mm: [454.0, 257.0, 34.0]
      shade: light
    - id: blister_8
      mm: [462.0, 284.0, 37.0]
      shade: dark
    - id: blister_9
      mm: [465.0, 314.0, 40.0]
      shade: light
    - id: blister_10
      mm: [462.0, 338.0, 43.0]
      shade: light
    - id: blister_11
      mm: [446.0, 358.0, 46.0]
      shade: dark
    - id: blister_12
      mm: [417.0, 368.0, 50.0]
      shade: light
    - id: blister_13
      mm: [388.0, 358.0, 53.0]
      shade: light
    - id: blister_14
      mm: [360.0, 348.0, 56.0]
      shade: dark
    - id: blister_15
      mm: [335.0, 339.0, 60.0]
      shade: light
    - id: blister_16
      mm: [323.0, 315.0, 63.0]
      shade: light
    - id: blister_17
      mm: [321.0, 295.0, 66.0]
      shade: light
  gully:
    pit: pit_d
    spaces:
    - id: gully_1
      mm: [331.0, 69.0, 16.0]
      shade: dark
    - id: gully_2
      mm: [303.0, 59.0, 17.0]
      shade: light
    - id: gully_3
      mm: [273.0, 60.0, 19.0]
      shade: light
    - id: gully_4
      mm: [245.0, 62.0, 20.0]
      shade: dark
    - id: gully_5
      mm: [219.0, 60.0, 21.0]
      shade: light
    - id: gully_6
      mm: [190.0, 59.0, 23.0]
      shade: light
    - id: gully_7
      mm: [164.0, 67.0, 24.0]
      shade: dark
  chute:
    pit: pit_d
    spaces:
    - id: chute_1
      mm: [179.0, 76.0, 25.0]
      shade: light
    - id: chute_2
      mm: [202.0, 84.0, 28.0]
      shade: dark
    - id: chute_3
      mm: [224.0, 94.0, 31.0]
      shade: light
    - id: chute_4
      mm: [245.0, 103.0, 34.0]
      shade: light
    - id: chute_5
      mm: [267.0, 108.0, 36.0]
      shade: dark
    - id: chute_6
      mm: [291.0, 118.0, 39.0]
      shade: light
    - id: chute_7
      mm: [310.0, 131.0, 42.0]
      shade: light
    - id: chute_8
      mm: [328.0, 147.0, 45.0]
      shade: light
    - id: chute_9
      mm: [352.0, 166.0, 48.0]
      shade: dark
      doubt: The idol hid half of it
    - id: chute_10
      mm: [372.0, 179.0, 51.0]
      shade: light
    - id: chute_11
      mm: [393.0, 198.0, 54.0]
      shade: light
    - id: chute_12
      mm: [403.0, 219.0, 57.0]
      shade: light
    - id: chute_13
      mm: [407.0, 239.0, 59.0]
      shade: dark
    - id: chute_14
      mm: [399.0, 253.0, 62.0]
      shade: light
    - id: chute_15
      mm: [381.0, 259.0, 65.0]
      shade: light
    - id: chute_16
      mm: [363.0, 259.0, 68.0]
      shade: light
  cave3_steps:
    pit: null
    spaces:
    - id: cave3_steps_1
      mm: [337.0, 119.0, 30.0]
      shade: dark
    - id: cave3_steps_2
      mm: [359.0, 124.0, 33.0]
      shade: light
    - id: cave3_steps_3
      mm: [378.0, 137.0, 36.0]
      shade: light
  cave6_path:
    pit: null
    spaces:
    - id: cave6_path_1
      mm: [443.0, 302.0, 44.0]
      shade: light
    - id: cave6_path_2
      mm: [422.0, 298.0, 44.0]
      shade: light
    - id: cave6_path_3
      mm: [401.0, 301.0, 44.0]
      shade: light
    - id: cave6_path_4
      mm: [384.0, 312.0, 44.0]
      shade: light
  high_road:
    pit: null
    spaces:
    - id: high_road_1
      mm: [203.0, 113.0, 44.0]
      shade: light
    - id: high_road_2
      mm: [179.0, 109.0, 45.0]
      shade: light
    - id: high_road_3
      mm: [152.0, 110.0, 46.0]
      shade: dark
    - id: high_road_4
      mm: [127.0, 118.0, 47.0]
      shade: light
    - id: high_road_5
      mm: [110.0, 138.0, 48.0]
      shade: dark
  low_road:
    pit: null
    spaces:
    - id: low_road_1
      mm: [144.0, 74.0, 26.0]
      shade: light
    - id: low_road_2
      mm: [121.0, 86.0, 30.0]
      shade: light
      doubt: 'A ridge hid it: its shade is a guess, and so is its being there'
    - id: low_road_3
      mm: [103.0, 100.0, 33.0]
      shade: dark
      doubt: It lay in shadow, so it may be light
    - id: low_road_4
      mm: [90.0, 117.0, 36.0]
      shade: light
    - id: low_road_5
      mm: [87.0, 136.0, 40.0]
      shade: dark
  bluff:
    pit: null
    spaces:
    - id: bluff_1
      mm: [57.0, 208.0, 12.0]
      shade: light
    - id: bluff_2
      mm: [65.0, 189.0, 22.0]
      shade: dark
    - id: bluff_3
      mm: [85.0, 198.0, 33.0]
      shade: light
    - id: bluff_4
      mm: [103.0, 180.0, 44.0]
      shade: light
    - id: bluff_5
      mm: [118.0, 200.0, 54.0]
      shade: light
  chasm:
    pit: null
    spaces:
    - id: chasm_1
      mm: [210.0, 198.0, 58.0]
      shade: light
    - id: chasm_2
      mm: [221.0, 203.0, 54.0]
      shade: dark
    - id: chasm_3
      mm: [229.0, 228.0, 50.0]
      shade: light
  viper:
    pit: pit_e
    spaces:
    - id: viper_1
      mm: [170.0, 272.0, 38.0]
      shade: dark
    - id: viper_2
      mm: [148.0, 274.0, 36.0]
      shade: light
    - id: viper_3
      mm: [125.0, 281.0, 34.0]
      shade: dark
    - id: viper_4
      mm: [114.0, 307.0, 32.0]
      shade: light
    - id: viper_5
      mm: [119.0, 334.0, 30.0]
      shade: dark
    - id: viper_6
      mm: [131.0, 352.0, 28.0]
      shade: light
    - id: viper_7
      mm: [148.0, 374.0, 26.0]
      shade: light
      pit: pit_f
    - id: viper_8
      mm: [162.0, 398.0, 24.0]
      shade: dark
      pit: pit_f
  dock_run:
    pit: pit_f
    spaces:
    - id: dock_run_1
      mm: [157.0, 416.0, 22.0]
      shade: light
    - id: dock_run_2
      mm: [129.0, 405.0, 20.0]
      shade: dark
    - id: dock_run_3
      mm: [109.0, 392.0, 18.0]
      shade: light
    - id: dock_run_4
      mm: [92.0, 373.0, 16.0]
      shade: light
    - id: dock_run_5
      mm: [79.0, 353.0, 13.0]
      shade: light
      doubt: Only part of it was in view
    - id: dock_run_6
      mm: [72.0, 327.0, 11.0]
      shade: light
      doubt: Only part of it was in view
    - id: dock_run_7
      mm: [65.0, 297.0, 9.0]
      shade: light
    - id: dock_run_8
      mm: [61.0, 272.0, 7.0]
      shade: light
places:
- id: start
  kind: start
  mm: [205.0, 406.0, 44.0]
  radius_mm: 19.0
- id: witchlord_step
  kind: sorcerer_step
  mm: [533.0, 363.0, 50.0]
  shade: light
- id: vulkar_point
  kind: summit
  mm: [350.0, 273.0, 72.0]
  doubt: The jewel covered it, and no slab showed
- id: road_fork
  mm: [101.0, 159.0, 48.0]
  shade: light
- id: bridge_1
  kind: bridge
  mm: [160.0, 199.0, 58.0]
- id: bridge_2
  kind: bridge
  mm: [203.0, 242.0, 50.0]
  doubt: The surveyed box lacked this bridge, so it is set between its marks
- id: viper_landing
  mm: [170.0, 255.0, 48.0]
  shade: light
  doubt: It may be two spaces
- id: dock
  kind: dock
  mm: [59.0, 247.0, 3.0]
- id: water
  kind: water
  mm: [33.0, 201.0, 0.0]
  radius_mm: 15.0
- id: cave_1
  kind: cave
  mm: [345.0, 367.0, 40.0]
  number: 1
- id: cave_2
  kind: cave
  mm: [537.0, 185.0, 26.0]
  number: 2
  doubt: Its number could not be read
- id: cave_3
  kind: cave
  mm: [394.0, 153.0, 38.0]
  number: 3
- id: cave_4
  kind: cave
  mm: [282.0, 199.0, 40.0]
  number: 4
  doubt: Its number could not be read
- id: cave_5
  kind: cave
  mm: [196.0, 131.0, 50.0]
  number: 5
- id: cave_6
  kind: cave
  mm: [368.0, 304.0, 44.0]
  number: 6
- id: pit_a
  kind: pit
  mm: [301.0, 410.0, 28.0]
  rubble: witchlord_4
  radius_mm: 15.0
- id: pit_b
  kind: pit
  mm: [534.0, 259.0, 35.0]
  rubble: thunder_5
  radius_mm: 15.0
- id: pit_c
  kind: pit
  mm: [459.0, 110.0, 14.0]
  rubble: beach_1
  radius_mm: 15.0
- id: pit_d
  kind: pit
  mm: [300.0, 79.0, 19.0]
  rubble: gully_2
  radius_mm: 15.0
- id: pit_e
  kind: pit
  mm: [154.0, 298.0, 38.0]
  rubble: viper_2
  radius_mm: 15.0
- id: pit_f
  kind: pit
  mm: [131.0, 385.0, 28.0]
  rubble: viper_7
  radius_mm: 15.0
fixtures:
- id: marble_south
  kind: perch
  mm: [295.0, 356.0, 61.0]
- id: marble_east
  kind: perch
  mm: [522.0, 351.0, 58.0]
- id: marble_northeast
  kind: perch
  mm: [405.0, 188.0, 54.0]
- id: marble_northwest
  kind: perch
  mm: [194.0, 159.0, 66.0]
- id: idol
  kind: idol
  mm: [323.0, 261.0, 72.0]
- id: jewel
  kind: jewel
  mm: [347.0, 282.0, 80.0]
- id: ruin
  kind: token_store
  mm: [541.0, 380.0, 58.0]
links:
- between: [start, witchlord_1]
- between: [witchlord_13, witchlord_step]
- between: [witchlord_step, thunder_1]
- between: [thunder_14, beach_1]
- between: [beach_1, blister_1]
- between: [thunder_14, blister_1]
  doubt: The slabs touch, yet the only junction may be beach_1
- between: [blister_17, vulkar_point]
- between: [chute_16, vulkar_point]
- between: [beach_7, gully_1]
- between: [gully_7, chute_1]
- between: [gully_7, low_road_1]
- between: [chute_8, cave3_steps_1]
- between: [beach_7, cave3_steps_1]
  doubt: There may be no link, or one to cave3_steps_2
- between: [blister_9, cave6_path_1]
  doubt: The path may leave from blister_8
- between: [chute_3, high_road_1]
  doubt: The road may leave from chute_2, or not join the chute
- between: [high_road_5, road_fork]
- between: [low_road_5, road_fork]
- between: [road_fork, bluff_4]
  doubt: The fork may join bluff_5
- between: [water, bluff_1]
- between: [bluff_5, bridge_1]
- between: [bridge_1, chasm_1]
- between: [chasm_3, bridge_2]
- between: [bridge_2, viper_landing]
- between: [viper_landing, viper_1]
- between: [viper_8, dock_run_1]
- between: [dock_run_8, dock]
- between: [witchlord_6, cave_1]
- between: [thunder_8, cave_2]
  doubt: The mouth may be thunder_9
- between: [cave3_steps_3, cave_3]
- between: [high_road_1, cave_5]
- between: [cave6_path_4, cave_6]
routes:
- marble: idol
  facing: south-east
  runs:
  - [blister_17, blister_1]
  - [beach_1, beach_1]
- marble: idol
  facing: east
  runs:
  - [chute_16, chute_1]
  - [gully_7, gully_1]
- marble: idol
  facing: west
  runs:
  - [viper_1, viper_8]
  - [dock_run_1, dock_run_8]
- marble: idol
  facing: south
  runs:
  - [witchlord_5, witchlord_1]
- marble: marble_south
  facing: west
  runs:
  - [viper_8, viper_8]
  - [dock_run_1, dock_run_8]
- marble: marble_south
  facing: south-east
  runs:
  - [witchlord_5, witchlord_1]
- marble: marble_east
  facing: south-west
  runs:
  - [witchlord_10, witchlord_1]
- marble: marble_east
  facing: north
  runs:
  - [thunder_3, thunder_14]
  - [beach_1, beach_7]
- marble: marble_northeast
  facing: north-east
  runs:
  - [blister_1, blister_1]
  - [beach_1, beach_7]
- marble: marble_northwest
  facing: south-west
  runs:
  - [bridge_1, bridge_1]
- marble: marble_northwest
  facing: east
  runs:
  - [bridge_2, bridge_2]
