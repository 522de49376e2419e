"""Stands in for the client: a producer that keeps its last record."""


class Message:
    def __init__(self, value, key=None, headers=None):
        self.value, self.key, self.headers = lambda: value, lambda: key, lambda: headers


class Producer:
    def produce(self, topic, value, key, *, headers):
        print(topic, key.decode())
        self.last = Message(value, key, headers)
