"""Running programs. A job holds no expected output, so none ever comes near an entry."""
