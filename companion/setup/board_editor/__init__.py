"""The editor behind "Check my board", apart from how it looks."""
