from confluent_kafka import Message, Producer
from pay import ValidationError, models
from pay.channels import Payments

from events import handle, publish

producer = Producer()
publish(producer, models.Captured(id="p1", cents=250))
handle(producer.last)
handle(Message(b'{"type":"refunded"}'))
for message in (
    Payments.Captured(payload=models.Captured(id="p1", cents=0)),
    Payments.Captured(
        payload=models.Captured(id="p1", cents=1), other_headers=[("attempt", b"two")]
    ),
    Payments.Unknown(tag="refunded", payload=b'{"type":"captured"}'),
):
    try:
        Payments.encode(message)
    except ValidationError as error:
        print(f"{error.errors[0].path}:{error.errors[0].keyword}")
