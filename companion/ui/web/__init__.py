"""The players' phones, and spectators' screens: a page, and the server that feeds it."""
