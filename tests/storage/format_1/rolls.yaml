format: 1
rolls:
- marble: idol
  places: [witchlord_5, witchlord_4, witchlord_3, witchlord_2, witchlord_1]
