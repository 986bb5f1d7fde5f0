"""The referee, which joins the table to the rules.

Commands go in by `Referee.submit`, and views come out by `Referee.view`.
"""
