"""What the camera saw of each doubted call, and what the players finally said."""
