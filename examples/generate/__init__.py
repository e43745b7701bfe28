"""Builds the example models from code, so that they can be changed and rebuilt without a modelling tool."""
