"""Replays history: the backtest scores it, and the preview shows what issues would have got."""
