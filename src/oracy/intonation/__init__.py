"""Brazil's model of intonation: tone units, prominence, tone choice and relative pitch."""
