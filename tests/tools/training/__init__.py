"""Making the networks' weights from made-up pictures. It shares nothing with the simulated table."""
