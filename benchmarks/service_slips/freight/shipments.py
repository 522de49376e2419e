"""Shipments and their labels."""

from base64 import b64encode
from uuid import uuid4

from fastapi import APIRouter, HTTPException, Response

from . import store
from .fields import Uuid
from .models import NewShipment
from .web import JsonResponse, Record, StrictRoute

router = APIRouter(prefix="/shipments", route_class=StrictRoute)

TRANSIT_TIMES = {"ground": "P5D", "express": "PT36H"}


def find_shipment(shipment_id: str) -> Record:
    if shipment_id.lower() not in store.shipments:
        raise HTTPException(404, "There is no such shipment.")
    return store.shipments[shipment_id.lower()]


@router.post("")
async def create_shipment(body: NewShipment) -> Response:
    shipment = {"id": str(uuid4()), **body.model_dump()}
    shipment["transit_time"] = TRANSIT_TIMES[body.service]
    shipment["label_pdf"] = b64encode(f"%PDF-1.7 {shipment['id']}".encode()).decode()
    store.shipments[shipment["id"]] = shipment
    return JsonResponse(shipment, 201)


@router.get("/{shipment_id}")
async def get_shipment(shipment_id: Uuid) -> Response:
    return JsonResponse(find_shipment(shipment_id))


@router.delete("/{shipment_id}")
async def cancel_shipment(shipment_id: Uuid) -> Response:
    del store.shipments[find_shipment(shipment_id)["id"]]
    return Response(status_code=204)
