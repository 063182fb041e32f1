"""The players' page. Only `server` and `page` load the server library and the template engine."""
