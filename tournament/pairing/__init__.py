"""Who plays whom: the draw, the groups and the plan for the next round."""
