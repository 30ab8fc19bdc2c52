"""The backtest, and the training of the shipped weights."""
