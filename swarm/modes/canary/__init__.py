"""Scripted journeys that compare what the DOM claims with what the network said."""
