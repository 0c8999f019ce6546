"""The application: its activities, its menus, and the frame that runs them, on either platform."""
