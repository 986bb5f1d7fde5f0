"""Joins the table to the rules: sightings, presses and taps go in; actions and a display come out."""
