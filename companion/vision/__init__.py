"""From frames to sightings: what is on the table. Knows no rules."""
