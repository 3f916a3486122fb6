"""A Wi-Fi without radio, for tests of links between the real services and screens."""

from app.device.network import MAX_PACKET, Contact, Endpoint


class FakeWifi:
    """Packets wait in `on_the_way` until a test delivers them."""

    def __init__(self):
        self.is_on = True
        self.keeps_apart = False
        self.channels = {}
        self.on_the_way = []
        self.carried = []

    def channel(self, on_contact, on_packet):
        name = f"user{len(self.channels)}"
        self.channels[name] = _Channel(self, name, on_contact, on_packet)
        return self.channels[name]

    def deliver(self):
        """The oldest packet, or news of a closing."""
        channel, packet = self.on_the_way.pop(0)
        if channel.is_closed:
            return
        if packet is None:
            channel.on_contact(Contact.CLOSED)
        else:
            self.carried.append(packet)
            channel.on_packet(packet)

    def report(self, contact):
        if contact is Contact.CLOSED:
            self.on_the_way.clear()
        for channel in self.channels.values():
            if channel.other and not channel.is_closed:
                channel.on_contact(contact)


class _Channel:
    def __init__(self, wifi, name, on_contact, on_packet):
        self.wifi, self.on_contact, self.on_packet = wifi, on_contact, on_packet
        addresses = (("192.168.1.20", 50000),) if wifi.is_on else ()
        self.endpoint = Endpoint(name, "password" * 3, bytes(32), addresses)
        self.other, self.is_closed = None, False

    async def offer(self):
        return self.endpoint

    async def answer(self, offer):
        return self.endpoint

    async def connect(self, answer):
        other = self.wifi.channels[answer.username]
        if not self.wifi.keeps_apart and not other.is_closed:
            self.other, other.other = other, self
            self.on_contact(Contact.OPEN)
            other.on_contact(Contact.OPEN)

    def send(self, packet):
        assert len(packet) <= MAX_PACKET
        assert not self.is_closed
        self.wifi.on_the_way.append((self.other, packet))

    def close(self):
        self.is_closed = True
        if self.other:
            self.wifi.on_the_way.append((self.other, None))
