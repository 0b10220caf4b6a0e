-- A repair shop with 56 customers, 48 parts, 64 orders and 6 labels.
CREATE TABLE cliente (
  id serial PRIMARY KEY, nombre varchar(80) NOT NULL, correo varchar(80), telefono varchar(30),
  ciudad varchar(60), alta date, notas text
);
CREATE TABLE etiqueta (id serial PRIMARY KEY, nombre varchar(60) NOT NULL);
CREATE TABLE pieza (
  id serial PRIMARY KEY, nombre varchar(80) NOT NULL, referencia varchar(30), precio numeric(8, 2),
  existencias integer, descripcion text
);
CREATE TABLE pedido (
  id serial PRIMARY KEY, asunto varchar(100) NOT NULL, cliente_id integer REFERENCES cliente ON DELETE SET NULL,
  estado varchar(20), entrega date, importe numeric(8, 2), detalle text
);
CREATE TABLE pedido_etiqueta (
  pedido_id integer REFERENCES pedido ON DELETE CASCADE, etiqueta_id integer REFERENCES etiqueta ON DELETE CASCADE,
  PRIMARY KEY (pedido_id, etiqueta_id)
);

INSERT INTO cliente (nombre, correo, telefono, ciudad, alta, notas)
SELECT ('{Lucia,Bruno,Irene,Mateo,Alba,Hugo,Sara}'::text[])[n % 7 + 1] || ' '
    || ('{Vega,Campos,Rey,Navarro,Soler,Duran,Prieto,Lara}'::text[])[n % 8 + 1],
  'cliente' || n || '@example.com', '555 01' || lpad(n::text, 2, '0'),
  ('{Sevilla,Bilbao,Toledo,Girona,Murcia}'::text[])[n % 5 + 1], date '2024-02-05' + n * 67 % 600,
  'Llamar a partir de las ' || n % 9 + 9
FROM generate_series(1, 56) n;

INSERT INTO etiqueta (nombre) SELECT unnest('{Urgente,Garantía,Recogida,Presupuesto,Empresa,Revisión}'::text[]);

INSERT INTO pieza (nombre, referencia, precio, existencias, descripcion)
SELECT ('{Cadena,Freno,Pedal,Rueda,Manillar,Faro,Timbre,Biela}'::text[])[n * 3 % 8 + 1] || ' '
    || ('{urbana,de carretera,infantil,de carga,plegable,de pista}'::text[])[(n - 1) / 8 + 1],
  'R-' || 100 + n * 37 % 400, 4.25 + n * 53 % 140, n * 29 % 120, 'Estante ' || n % 12 + 1
FROM generate_series(1, 48) n;

INSERT INTO pedido (asunto, cliente_id, estado, entrega, importe, detalle)
SELECT ('{Cambiar,Ajustar,Revisar,Limpiar,Montar}'::text[])[n % 5 + 1] || ' '
    || ('{frenos,cadena,ruedas,luces,cambios,pedales,horquilla}'::text[])[n % 7 + 1] || ' ' || 300 + n,
  n * 11 % 56 + 1, ('{Recibido,En curso,Entregado}'::text[])[n % 3 + 1], date '2026-01-12' + n * 41 % 300,
  8.5 + n * 47 % 230, 'Puesto ' || n % 4 + 1
FROM generate_series(1, 64) n;

INSERT INTO pedido_etiqueta SELECT n, n % 6 + 1 FROM generate_series(1, 64) n;
