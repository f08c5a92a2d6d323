"""What every feature needs: who is asking, of which campaign, and who may see the answer."""
