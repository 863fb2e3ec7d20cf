"""What a line of play costs, as one number. Each unit outweighs any amount of those below it."""

DISCARDED = 1
"""A zombie on a card that goes to the discard pile, to come round again."""
LOST = 1 << 8
"""A player's card destroyed."""
WOUND = 1 << 16
SHORT = 1 << 24
"""A zombie that nobody can stop or outlive."""
ENDLESS = 1 << 40


def rounded(cost: int) -> int:
    """In a lost game all that counts is by how much."""
    return cost - cost % SHORT if cost >= SHORT else cost
