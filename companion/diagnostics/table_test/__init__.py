"""Test my table: a guided check of the camera on the owner's own board, pieces and light."""
