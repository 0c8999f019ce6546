"""What `dodgeball serve` runs. None of it is sent to the browser."""
