name: Canal Street Cycles

entities:
  Customer:
    properties:
      - {name: name, validation: {required: true}}
      - {name: email, type: email}
      - phone
      - street
      - town
      - {name: newsletter, type: boolean}

  Repair:
    properties:
      - {name: title, validation: {required: true}}
      - {name: status, type: choice, options: {values: [Booked, Started, Ready, Collected]}}
      - {name: due, type: date}
      - {name: estimate, type: money, options: {currency: EUR}}
      - {name: findings, type: text}
    belongsTo: [Customer]
    belongsToMany: [Mechanic]

  Part:
    properties:
      - {name: name, validation: {required: true}}
      - code
      - {name: price, type: money, options: {currency: EUR}}
      - {name: stock, type: number}
      - {name: discontinued, type: boolean}
    belongsTo: [Supplier]

  Supplier:
    properties:
      - {name: name, validation: {required: true}}
      - contact
      - {name: website, type: link}
      - {name: terms, type: text}

  Mechanic:
    properties:
      - {name: name, validation: {required: true}}
      - speciality
      - {name: hired, type: date}
      - {name: hours, type: number}

  Shop:
    single: true
    properties:
      - {name: motto}
      - {name: openingTimes, type: text}
      - {name: hourlyRate, type: money, options: {currency: EUR}}
