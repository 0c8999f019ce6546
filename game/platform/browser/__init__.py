"""The game in a web page. web/page provides the module `page`, which each of these files calls."""
