"""One file for each screen: its Menu, which is data for a platform, and the controller that fills it in."""
