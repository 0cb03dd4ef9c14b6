RIGHT = {"mean_point": [[2, 3], (2.0, 3.0)]}
