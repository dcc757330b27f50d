"""Skins: a folder of pictures with our names is one, and `importer` converts anything else."""
