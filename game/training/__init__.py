"""What the training environments in dodgeball/env share. It needs neither Gymnasium nor PettingZoo."""
