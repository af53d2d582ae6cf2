"""Controls, views and worlds that many labs use."""
