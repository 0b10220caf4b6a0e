// Two editors, 26 authors, 54 books and 30 activities. app.js runs this as the task libro:seed.
const FIRST = ["Ana", "Bruno", "Carmen", "Diego", "Elena", "Fermín", "Gloria", "Hugo", "Irene", "Jorge", "Lucía"];
const LAST = ["Alonso", "Blanco", "Castro", "Duarte", "Flores", "Gil", "Herrero", "Lozano", "Molina"];
const NOUNS = ["Cartas", "Sombras", "Diarios", "Voces", "Mapas", "Noches", "Huellas", "Relatos", "Ecos"];
const PLACES = ["del puerto", "de invierno", "del valle", "de la isla", "del faro", "de otoño"];
const person = (n) => `${FIRST[(n * 4) % 11]} ${LAST[(n * 5) % 9]}`;

module.exports = async (apos) => {
  const req = apos.task.getReq({ mode: "draft" });
  const add = (type, values) => apos.modules[type].insert(req, { ...apos.modules[type].newInstance(), ...values });
  // Without an administrator, the site asks for one to be made.
  await add("@apostrophecms/user", { title: "Dirección", username: "direccion", role: "admin", password: apos.util.generateId() });
  for (const [username, password] of Object.entries({ swarm: "swarm-pass-1", other: "swarm-pass-2" })) {
    await add("@apostrophecms/user", { title: username, username, password, role: "editor" });
  }

  const authors = [];
  for (let n = 0; n < 26; n++) {
    const author = await add("autor", {
      title: person(n),
      pais: ["Argentina", "Chile", "España", "México"][n % 4],
      correo: `autor${n + 1}@example.com`,
      biografia: `Publica desde ${1980 + n}.`,
    });
    authors.push(author);
  }
  for (let n = 0; n < 54; n++) {
    await add("libro", {
      title: `${NOUNS[(n * 4) % 9]} ${PLACES[Math.floor(n / 9)]}`,
      editorial: ["Brújula", "Cierzo", "Almendro", "Duna", "Espiga"][n % 5],
      genero: ["Ensayo", "Novela", "Poesía", "Teatro"][n % 4],
      ejemplares: 1 + ((n * 7) % 12),
      resumen: `Una historia en ${3 + (n % 9)} partes.`,
      _autores: [authors[n % 26]],
    });
  }
  for (let n = 0; n < 30; n++) {
    await add("actividad", {
      title: `${["Taller", "Lectura", "Charla", "Concurso", "Tertulia"][n % 5]} ${PLACES[n % 6]}`,
      fecha: new Date(Date.UTC(2027, 2, 1 + ((n * 37) % 200))).toISOString().slice(0, 10),
      sala: ["Auditorio", "Infantil", "Patio"][n % 3],
      plazas: 8 + ((n * 11) % 50),
      responsable: person(n + 30),
    });
  }
};
