"""Write properties, and see which planted bugs they catch. README.md says how to play."""
