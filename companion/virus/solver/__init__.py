"""Can we survive this? Searches a compact copy of the fight, and has the referee pass the line it finds."""
