"""The referee, its rules, its eyes and its screen."""
