"""The colours, icons and island that the table's screen and the phones share."""
