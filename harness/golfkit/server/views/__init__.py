"""What each route answers. `urls.py` says who may ask."""
