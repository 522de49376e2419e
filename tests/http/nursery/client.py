"""Calls each operation of service.py, and prints what came back."""

import datetime
import sys

import nursery as n
from nursery import api, errors
from nursery.client import Client

client = Client(sys.argv[1], credentials=api.Credentials(http_bearer="tok-s3cret"))

found = client.search_plants(
    bed="north é+;%41",
    tags=["a,b", "c d&e+"],
    light=n.Light.SHADE,
    ripe=False,
    x_trace="a b%20",
    session="s-1.2",
)
print(n.SearchCodec.encode(found))
print(n.SearchCodec.encode(client.search_plants(bed="7", tags=[""], limit=100, light=None)))

fern = n.Plant(name="fern", sown=datetime.date(2024, 2, 29))
print(n.PlantCodec.encode(client.add_plant(body=fern)))
try:
    client.add_plant(body=n.Plant(name="weed"))
except errors.AddPlantError as refusal:
    [detail] = refusal.body.detail or []
    print(f'[{refusal.status}, "{detail.loc[-1]}", "{detail.type}"]')
try:
    Client(sys.argv[1]).add_plant(body=fern)
except errors.UnexpectedResponseError as surprise:
    print(surprise.status)
print(client.remove_plant_reply(number=7).status)

order = n.BodyOrderSeeds(name="sweet pea & é+", packets=2, colours=["red,white", "blue"])
print(n.ReceiptCodec.encode(client.order_seeds(body=order)))
photo = api.File(b"\x00\xff\r\n--", "fern é.png", "image/png")
receipt = client.add_photo(body=n.AddPhotoFields(caption="a\r\né"), photo=photo)
print(n.ReceiptCodec.encode(receipt))

with client.list_growth(days=2) as lines:
    for growth in lines:
        print(n.GrowthCodec.encode(growth))
with client.watch_growth(days=2) as events:
    for event in events:
        print(n.GrowthCodec.encode(event.data))
