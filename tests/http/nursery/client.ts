// Calls each operation of service.py, and prints what came back.
import * as api from "./nursery/index.js";

declare const process: { argv: string[] };

const baseUrl = process.argv[2];
const client = new api.HttpClient({ baseUrl, credentials: { HTTPBearer: "tok-s3cret" } });
const print = (value: unknown): void => console.log(JSON.stringify(value));

print(
  await api.searchPlants(client, {
    path: { bed: "north é+;%41" },
    query: { tags: ["a,b", "c d&e+"], light: "shade", ripe: false },
    header: { "x-trace": "a b%20" },
    cookie: { session: "s-1.2" },
  }),
);
print(await api.searchPlants(client, { path: { bed: "7" }, query: { tags: [""], limit: 100, light: null } }));

const fern: api.Plant = { name: "fern", sown: "2024-02-29" };
print(await api.addPlant(client, { body: fern }));
try {
  await api.addPlant(client, { body: { name: "weed" } });
} catch (error) {
  if (!api.isAddPlantFailure(error)) throw error;
  const [detail] = error.body.detail ?? [];
  print([error.status, detail.loc.at(-1), detail.type]);
}
try {
  await api.addPlant(new api.HttpClient({ baseUrl }), { body: fern });
} catch (error) {
  if (!(error instanceof api.UnexpectedResponseError)) throw error;
  print(error.status);
}
print((await api.removePlantReply(client, { path: { number: 7 } })).status);

print(await api.orderSeeds(client, { body: { name: "sweet pea & é+", packets: 2, colours: ["red,white", "blue"] } }));
const photo = { bytes: Uint8Array.of(0, 255, 13, 10, 45, 45), filename: "fern é.png", contentType: "image/png" };
print(await api.addPhoto(client, { body: { caption: "a\r\né", photo } }));

for await (const growth of await api.listGrowth(client, { query: { days: 2 } })) print(growth);
for await (const event of await api.watchGrowth(client, { query: { days: 2 } })) print(event.data);
