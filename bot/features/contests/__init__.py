"""Full contests, and the severe checks that they leave."""
