## Replays
