"""One function for each scene that make_showcases.py writes."""
