"""Can we survive this? Searches a compact copy of the fight, and has the referee pass the line it finds."""

from companion.virus.solver.plan import Plan, survive, verdict_on

__all__ = ["Plan", "survive", "verdict_on"]
