"""Presents a scenario and its results to a reader."""
