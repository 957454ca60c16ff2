"""What a model is sent: a transcript repaired, summarised and cut to fit."""
