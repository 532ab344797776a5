"""What lasts between battles: the route, ports, money and a crew. It has no screen."""
