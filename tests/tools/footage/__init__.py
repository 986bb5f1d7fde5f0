"""Scoring the vision code on real footage of other games, whose answers are known.

Each clip is a folder with a `clip.yaml`. No command takes a foreign board, so the calibration is built
here, and the product's own classes do the rest. Pixels are those of the video, after its crop.
"""
