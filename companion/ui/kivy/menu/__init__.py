"""The menu and the pages that it leads to: settings, rules, players, phones and past games."""
