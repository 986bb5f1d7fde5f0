"""What every screen is built from: the window, panels, pages, the keyboard and the loudspeaker."""
