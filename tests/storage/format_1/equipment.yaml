format: 1
camera: usb:0
mains_hz: 60
missing: [jewel]
