openapi: 3.1.0
info:
  title: Lights Out
  version: "1"
  license: {name: MIT, identifier: MIT}
  description: >-
    The HTTP API, which protocol.md and the pages that it links explain. Later releases may add routes, fields and the values of an
    enum, and a client ignores those that it does not know. An unknown field in a request is refused.
servers:
  - url: /
security: []

paths:
  /api/v1/players:
    post:
      operationId: newGuest
      tags: [players]
      summary: Make a guest
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {name: {type: string}}}
      responses:
        "201":
          description: The guest, with a made-up name if none was given
          content: {application/json: {schema: {$ref: "#/components/schemas/Guest"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/identify:
    post:
      operationId: identifyMember
      tags: [players]
      summary: Sign in as the member whom the site vouches for
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {jwt: {type: string}}}
      responses:
        "200":
          description: The member, whose id starts with 0, and a token for 12 hours
          content: {application/json: {schema: {$ref: "#/components/schemas/Guest"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/bring:
    post:
      operationId: bringGuest
      tags: [players]
      summary: As a member, take over a guest's stars, page and places in groups
      security: [player: []]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [token], properties: {token: {type: string, description: "The guest's"}}}
      responses:
        "204": {description: Brought along}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me:
    get:
      operationId: refreshGuest
      tags: [players]
      summary: Have the token signed anew, with the current name
      security: [player: []]
      responses:
        "200":
          description: The guest, whose new token is the one to keep
          content: {application/json: {schema: {$ref: "#/components/schemas/Guest"}}}
        default: {$ref: "#/components/responses/Failure"}
    patch:
      operationId: renameGuest
      tags: [players]
      summary: Change your name
      security: [player: []]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: {type: string}}}
      responses:
        "200":
          description: The guest, with a new token
          content: {application/json: {schema: {$ref: "#/components/schemas/Guest"}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: deletePlayer
      tags: [players]
      summary: Erase your records and end your tokens
      security: [player: []]
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/export:
    get:
      operationId: exportPlayer
      tags: [players]
      summary: Download all that is kept about you
      security: [player: []]
      responses:
        "200":
          description: Your page, daily attempts, replays and stars
          content: {application/json: {schema: {$ref: "#/components/schemas/Player"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/stars:
    get:
      operationId: viewStars
      tags: [players]
      summary: Read your stars in the levels
      security: [player: []]
      responses:
        "200":
          description: Your stars
          content: {application/json: {schema: {type: object, required: [stars], properties: {stars: {$ref: "#/components/schemas/Stars"}}}}}
        default: {$ref: "#/components/responses/Failure"}
    patch:
      operationId: mergeStars
      tags: [players]
      summary: Add a device's stars. Each level keeps its best
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {stars: {$ref: "#/components/schemas/Stars"}}}
      responses:
        "200":
          description: Your stars from every device
          content: {application/json: {schema: {type: object, required: [stars], properties: {stars: {$ref: "#/components/schemas/Stars"}}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/transfer:
    post:
      operationId: offerTransfer
      tags: [players]
      summary: Make a code that carries you to another device
      security: [player: []]
      responses:
        "201":
          description: A code that works once
          content: {application/json: {schema: {type: object, required: [code, expires_at], properties: {code: {type: string}, expires_at: {$ref: "protocol.schema.json#/$defs/time"}}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/sign-out-others:
    post:
      operationId: signOutOthers
      tags: [players]
      summary: End all of the player's tokens and codes, and get the one token that works from now on
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {secret: {type: string, minLength: 16, description: "Lets the ended token repeat this request for ten minutes"}}}
      responses:
        "200":
          description: The guest, with the new token
          content: {application/json: {schema: {$ref: "#/components/schemas/Guest"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/transfer:
    post:
      operationId: redeemTransfer
      tags: [players]
      summary: Use up a transfer code
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [code], properties: {code: {type: string}}}
      responses:
        "200":
          description: The code's guest
          content: {application/json: {schema: {$ref: "#/components/schemas/Guest"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/recovery:
    get:
      operationId: viewRecovery
      tags: [players]
      summary: Ask whether the player has a recovery code
      security: [player: []]
      responses:
        "200":
          description: The answer
          content:
            application/json:
              schema: {type: object, required: [has_code], properties: {has_code: {type: boolean}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: newRecoveryCode
      tags: [players]
      summary: Make a recovery code, in place of the last
      security: [player: []]
      responses:
        "201":
          description: The code, which is not given again
          content:
            application/json:
              schema: {type: object, required: [code], properties: {code: {type: string}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/recovery:
    post:
      operationId: recoverPlayer
      tags: [players]
      summary: Become the player of a recovery code
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [code], properties: {code: {type: string}}}
      responses:
        "200":
          description: The code's guest
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Guest"}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: viewPlayer
      tags: [players]
      summary: Read a player's page
      security: [{}, player: []]
      responses:
        "200":
          description: The page
          content: {application/json: {schema: {$ref: "#/components/schemas/Player"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms:
    post:
      operationId: createRoom
      tags: [rooms]
      summary: Open a room as its host
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
                - $ref: "protocol.schema.json#/$defs/settings"
                - type: object
                  description: The settings of an event or a party, with a title or a group that you lead
                  additionalProperties: true
                  properties: {group: {type: string}, title: {type: string}}
                  anyOf: [required: [group], required: [title]]
      responses:
        "201":
          description: The room
          content: {application/json: {schema: {$ref: "protocol.schema.json#/$defs/room"}}}
        default: {$ref: "#/components/responses/Failure"}
    get:
      operationId: listRooms
      tags: [rooms]
      summary: List public rooms, the liveliest first
      parameters:
        - {name: cursor, in: query, schema: {type: string}, description: "The last page's next"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 50}}
      responses:
        "200":
          description: One page
          content: {application/json: {schema: {$ref: "#/components/schemas/Lobby"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: viewRoom
      tags: [rooms]
      summary: Read a room by its id or its watch id
      responses:
        "200":
          description: The room as a spectator sees it
          content: {application/json: {schema: {$ref: "protocol.schema.json#/$defs/room"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{id}/board:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: startBoard
      tags: [rooms]
      summary: The board that a co-op round began with
      responses:
        "200":
          description: The board, which is null in a race and in the editor
          content:
            application/json:
              schema:
                type: object
                required: [board]
                properties: {board: {oneOf: [{$ref: "protocol.schema.json#/$defs/board"}, {type: "null"}]}}
        default: {$ref: "#/components/responses/Failure"}
    put:
      operationId: drawBoard
      tags: [rooms]
      summary: Replace the editor's board, as the host
      security: [player: []]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [board], properties: {board: {$ref: "protocol.schema.json#/$defs/board"}, wiring: {$ref: "protocol.schema.json#/$defs/wiring"}}}
      responses:
        "200":
          description: The room
          content: {application/json: {schema: {$ref: "protocol.schema.json#/$defs/room"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/playlists:
    get:
      operationId: listPlaylists
      tags: [events]
      summary: List the ready-made playlists
      responses:
        "200":
          description: The playlists, the easiest first
          content: {application/json: {schema: {$ref: "#/components/schemas/Playlists"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/playlists/check:
    post:
      operationId: checkPlaylist
      tags: [events]
      summary: Find out whether a playlist can be dealt
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {playlist: {type: array, items: {$ref: "protocol.schema.json#/$defs/playlist_item"}}}}
      responses:
        "204": {description: It can}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/codes/{code}:
    parameters: [{name: code, in: path, required: true, schema: {type: string, pattern: "^[0-9]{6}$"}}]
    get:
      operationId: lookUpCode
      tags: [events]
      summary: Find the event or the group that a code leads to
      responses:
        "200":
          description: The id of one of the two. It is a 404 once the event is locked or over
          content: {application/json: {schema: {type: object, properties: {room: {type: string}, group: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{id}/standings:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: hostStandings
      tags: [events]
      summary: Read the standings of an event that you host
      security: [player: []]
      parameters:
        - {name: format, in: query, schema: {enum: [json, csv]}}
        - {name: sep, in: query, schema: {enum: [comma, semicolon]}}
      responses:
        "200":
          description: The standings, best first
          content:
            application/json: {schema: {$ref: "#/components/schemas/Standings"}}
            text/csv: {schema: {type: string}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{id}/remote:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: askToSteer
      tags: [events]
      summary: Ask to steer an event from this device
      security: [player: []]
      responses:
        "200":
          description: Whether the device steers, and otherwise the code that the host must enter
          content: {application/json: {schema: {type: object, required: [steers], properties: {steers: {type: boolean}, code: {type: string}, has_remote: {type: boolean}}}}}
        default: {$ref: "#/components/responses/Failure"}
    put:
      operationId: letSteer
      tags: [events]
      summary: Let the device that shows a code steer your event, in place of any other
      security: [player: []]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [code], properties: {code: {type: string}}}
      responses:
        "204": {description: It steers}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: dismissRemote
      tags: [events]
      summary: Let no other device steer your event
      security: [player: []]
      responses:
        "204": {description: None steers}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/standings/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: storedStandings
      tags: [events]
      summary: Read an event's stored standings by their public id
      parameters:
        - {name: format, in: query, schema: {enum: [json, csv]}}
        - {name: sep, in: query, schema: {enum: [comma, semicolon]}}
      responses:
        "200":
          description: The standings, best first
          content:
            application/json: {schema: {$ref: "#/components/schemas/Standings"}}
            text/csv: {schema: {type: string}}
        default: {$ref: "#/components/responses/Failure"}

  /ws/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: openSocket
      tags: [rooms]
      summary: Open a room's WebSocket
      responses:
        "101": {description: protocol.schema.json describes its messages}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{id}/stream:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: openStream
      tags: [rooms]
      summary: Open a room's stream of events, in place of a WebSocket
      responses:
        "200":
          description: The socket's messages, and the named events of protocol.schema.json's stream_event
          content: {text/event-stream: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/stream:
    post:
      operationId: postToStream
      tags: [rooms]
      summary: Send messages over a stream, through any node
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "protocol.schema.json#/$defs/post"}}}
      responses:
        "204": {description: The stream has them. Their answers come as events}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/boards/analyze:
    post:
      operationId: analyzeBoard
      tags: [boards]
      summary: Find a board's par, or why it cannot be solved
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [board], properties: {rule: {$ref: "protocol.schema.json#/$defs/rule"}, board: {$ref: "protocol.schema.json#/$defs/board"}, district: {$ref: "protocol.schema.json#/$defs/district"}, wiring: {$ref: "protocol.schema.json#/$defs/wiring"}}}
      responses:
        "200":
          description: The analysis
          content: {application/json: {schema: {$ref: "#/components/schemas/Analysis"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/boards/parse:
    post:
      operationId: parseBoard
      tags: [boards]
      summary: Read a board in any text form
      parameters:
        - {name: lit, in: query, schema: {type: string}, description: "The mark of a lit cell"}
        - {name: width, in: query, schema: {type: integer, minimum: 1, maximum: 256}}
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: {type: string, contentMediaType: application/octet-stream}
      responses:
        "200":
          description: The board, and its rule if the text states one
          content: {application/json: {schema: {$ref: "#/components/schemas/ParsedBoard"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/match/pools:
    get:
      operationId: listPools
      tags: [competing]
      summary: List the pools of quick match
      responses:
        "200":
          description: The pools
          content: {application/json: {schema: {$ref: "#/components/schemas/Pools"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/match:
    put:
      operationId: startSearch
      tags: [competing]
      summary: Start a search, or change its pool
      security: [player: []]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [pool], properties: {pool: {type: string}}}
      responses:
        "200":
          description: The search
          content: {application/json: {schema: {$ref: "#/components/schemas/Search"}}}
        default: {$ref: "#/components/responses/Failure"}
    get:
      operationId: pollSearch
      tags: [competing]
      summary: Go on searching
      security: [player: []]
      parameters:
        - {name: wait, in: query, schema: {type: boolean}, description: "Holds the answer for up to a second"}
      responses:
        "200":
          description: The search
          content: {application/json: {schema: {$ref: "#/components/schemas/Search"}}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: cancelSearch
      tags: [competing]
      summary: End the search
      security: [player: []]
      responses:
        "200":
          description: The search, which is matched if it was too late
          content: {application/json: {schema: {$ref: "#/components/schemas/Search"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/match/bot:
    post:
      operationId: playBot
      tags: [competing]
      summary: Play a bot in place of waiting
      security: [player: []]
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [pool], properties: {pool: {type: string}, level: {$ref: "protocol.schema.json#/$defs/level"}}}
      responses:
        "200":
          description: A matched search
          content: {application/json: {schema: {$ref: "#/components/schemas/Search"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/daily/{date}:
    parameters: [{$ref: "#/components/parameters/date"}]
    get:
      operationId: viewDay
      tags: [competing]
      summary: Read a daily board
      security: [{}, player: []]
      responses:
        "200":
          description: The day
          content: {application/json: {schema: {$ref: "#/components/schemas/Day"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/daily/{date}/play:
    parameters: [{$ref: "#/components/parameters/date"}]
    post:
      operationId: playDay
      tags: [competing]
      summary: Open today's one attempt, or practise an earlier day
      security: [player: []]
      responses:
        "200":
          description: The room to join
          content: {application/json: {schema: {type: object, required: [room], properties: {room: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/leaderboards/{kind}/{name}:
    parameters: [{$ref: "#/components/parameters/kind"}, {$ref: "#/components/parameters/name"}]
    get:
      operationId: viewLeaderboard
      tags: [competing]
      summary: Read a pool's or a day's table
      security: [{}, player: []]
      parameters:
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 25}}
      responses:
        "200":
          description: One page
          content: {application/json: {schema: {$ref: "#/components/schemas/Leaderboard"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/challenges:
    post:
      operationId: sendChallenge
      tags: [challenges]
      summary: Make a challenge of a list of boards, or of a replay's board
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                playlist: {type: array, items: {$ref: "protocol.schema.json#/$defs/playlist_item"}}
                title: {type: string}
                days: {type: integer, minimum: 1, maximum: 30}
                replay: {type: string}
                group: {type: string, description: A group that you lead}
                practice: {type: boolean, description: Makes it homework}
      responses:
        "201":
          description: Its id
          content:
            application/json: {schema: {type: object, required: [id], properties: {id: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/challenges/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: viewChallenge
      tags: [challenges]
      summary: Read a challenge, or as its maker download its table
      security: [{}, player: []]
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000}}
        - {name: format, in: query, schema: {enum: [json, csv]}}
        - {name: sep, in: query, schema: {enum: [comma, semicolon]}}
      responses:
        "200":
          description: The challenge as the viewer may see it
          content:
            application/json: {schema: {$ref: "#/components/schemas/Challenge"}}
            text/csv: {schema: {type: string}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/challenges/{id}/play:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: playChallenge
      tags: [challenges]
      summary: Get the room of your one attempt at your next board
      security: [player: []]
      responses:
        "200":
          description: The room
          content:
            application/json: {schema: {type: object, required: [room], properties: {room: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/challenges/{id}/answer:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: answerChallenge
      tags: [challenges]
      summary: Send the same people a new challenge, once
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                playlist: {type: array, items: {$ref: "protocol.schema.json#/$defs/playlist_item"}}
                title: {type: string}
                days: {type: integer, minimum: 1, maximum: 30}
      responses:
        "201":
          description: Its id
          content:
            application/json: {schema: {type: object, required: [id], properties: {id: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/challenges/{id}/look:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: lookAtChallenge
      tags: [challenges]
      summary: As a maker who has not begun, see every board and replay, and give up playing
      security: [player: []]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/challenges/{id}/seen:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: markSeen
      tags: [challenges]
      summary: Mark a challenge's results as seen
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                at: {$ref: "protocol.schema.json#/$defs/time"}
      responses:
        "204":
          description: Marked
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups:
    post:
      operationId: createGroup
      tags: [groups]
      summary: Start a group as its leader
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: {type: string}, roster: {type: array, items: {type: string}}}}
      responses:
        "201":
          description: Its id
          content:
            application/json: {schema: {type: object, required: [id], properties: {id: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: viewGroup
      tags: [groups]
      summary: Read a group as a member, or as a leader download its table
      security: [player: []]
      parameters:
        - {name: term, in: query, schema: {type: integer, minimum: 1}}
        - {name: format, in: query, schema: {enum: [json, csv]}}
        - {name: sep, in: query, schema: {enum: [comma, semicolon]}}
      responses:
        "200":
          description: The group as the viewer may see it
          content:
            application/json: {schema: {$ref: "#/components/schemas/Group"}}
            text/csv: {schema: {type: string}}
        default: {$ref: "#/components/responses/Failure"}
    patch:
      operationId: renameGroup
      tags: [groups]
      summary: Rename a group
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: {type: string}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: deleteGroup
      tags: [groups]
      summary: End a group
      security: [player: []]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}/code:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: groupCode
      tags: [groups]
      summary: Get six digits that lead to the group
      security: [player: []]
      responses:
        "200":
          description: The code
          content:
            application/json: {schema: {type: object, required: [code], properties: {code: {type: string}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}/roster:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: addRoster
      tags: [groups]
      summary: Add a free place for each name that is new
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {roster: {type: array, items: {type: string}}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}/members:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: askToJoin
      tags: [groups]
      summary: Ask to be let in
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: {type: string}}}
      responses:
        "202": {description: You wait}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}/admit:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: admit
      tags: [groups]
      summary: Let in one who waits, or all
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {player: {type: string}, member: {type: integer}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}/turn-away:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: turnAway
      tags: [groups]
      summary: Turn away one who waits, or all
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {player: {type: string}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}/members/{member}:
    parameters: [{$ref: "#/components/parameters/id"}, {name: member, in: path, required: true, schema: {type: integer}}]
    patch:
      operationId: changeMember
      tags: [groups]
      summary: Rename a member, or say whether they lead
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {name: {type: string}, leads: {type: boolean}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: removeMember
      tags: [groups]
      summary: Remove a member, or leave
      security: [player: []]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}/close-term:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: closeTerm
      tags: [groups]
      summary: Begin a new table
      security: [player: []]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}/games/{game}:
    parameters: [{$ref: "#/components/parameters/id"}, {name: game, in: path, required: true, schema: {type: string}}]
    get:
      operationId: viewGroupGame
      tags: [groups]
      summary: Read one game's standings
      security: [player: []]
      responses:
        "200":
          description: The game
          content:
            application/json: {schema: {$ref: "#/components/schemas/GroupGame"}}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: removeGroupGame
      tags: [groups]
      summary: Take a game out of the table
      security: [player: []]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/groups/{id}/lists:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: groupLists
      tags: [groups]
      summary: Read the group's lists of boards
      security: [player: []]
      responses:
        "200":
          description: The latest first
          content:
            application/json: {schema: {type: object, required: [lists], properties: {lists: {type: array, items: {$ref: "#/components/schemas/GroupList"}}}}}
        default: {$ref: "#/components/responses/Failure"}
    post:
      operationId: saveGroupList
      tags: [groups]
      summary: Keep a list, in place of any other of its name
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/GroupList"}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: forgetGroupList
      tags: [groups]
      summary: Forget a list
      security: [player: []]
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rosters/parse:
    post:
      operationId: parseRoster
      tags: [groups]
      summary: Find the names in a typed list or a spreadsheet
      security: [player: []]
      requestBody:
        content:
          text/plain:
            schema: {type: string}
      responses:
        "200":
          description: The names
          content:
            application/json: {schema: {type: object, required: [roster], properties: {roster: {type: array, items: {type: string}}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/groups:
    get:
      operationId: listGroups
      tags: [groups]
      summary: List the groups that you are a member of
      security: [player: []]
      responses:
        "200":
          description: The groups
          content:
            application/json: {schema: {type: object, required: [groups], properties: {groups: {type: array, items: {$ref: "#/components/schemas/GroupSummary"}}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/games:
    get:
      operationId: listGames
      tags: [challenges]
      summary: List your rooms and challenges
      security: [player: []]
      responses:
        "200":
          description: Your games
          content:
            application/json: {schema: {$ref: "#/components/schemas/Games"}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/games/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    delete:
      operationId: dismissGame
      tags: [challenges]
      summary: Take a room or a challenge off your list
      security: [player: []]
      responses:
        "204":
          description: It is not listed
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/refused:
    get:
      operationId: listRefused
      tags: [challenges]
      summary: List those whose challenges you refuse
      security: [player: []]
      responses:
        "200":
          description: The players
          content:
            application/json: {schema: {type: object, required: [refused], properties: {refused: {type: array, items: {$ref: "#/components/schemas/Person"}}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/players/me/refused/{player}:
    parameters: [{name: player, in: path, required: true, schema: {type: string}}]
    put:
      operationId: refuseChallenges
      tags: [challenges]
      summary: Refuse a player's challenges
      security: [player: []]
      responses:
        "204":
          description: Refused
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: allowChallenges
      tags: [challenges]
      summary: Allow a player's challenges again
      security: [player: []]
      responses:
        "204":
          description: Allowed
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/replays/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: viewReplay
      tags: [replays]
      summary: Read a finished round. That of an open challenge needs the token of someone who has played its board
      security: [{}, player: []]
      responses:
        "200":
          description: The replay
          content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/replays/{id}/ghost:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: raceGhost
      tags: [replays]
      summary: Open a race against one seat of a replay, or its winner
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {seat: {type: integer}}}
      responses:
        "201":
          description: The room
          content: {application/json: {schema: {$ref: "protocol.schema.json#/$defs/room"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/info:
    get:
      operationId: info
      tags: [server]
      summary: Read the server's version and clock
      responses:
        "200":
          description: The server
          content: {application/json: {schema: {$ref: "#/components/schemas/Info"}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/qr:
    get:
      operationId: qrCode
      tags: [server]
      summary: Draw the QR code of one of this server's pages
      parameters:
        - {name: path, in: query, required: true, schema: {type: string}, description: "Such as /r/ID"}
      responses:
        "200":
          description: The picture
          content: {image/png: {schema: {type: string, contentMediaType: image/png}}}
        default: {$ref: "#/components/responses/Failure"}

  /healthz:
    get:
      operationId: healthy
      tags: [server]
      summary: Ask whether the process runs
      responses:
        "200":
          description: It does
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Failure"}

  /readyz:
    get:
      operationId: ready
      tags: [server]
      summary: Ask whether the node can serve games
      responses:
        "200":
          description: It can
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/rooms/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    delete:
      operationId: closeRoom
      tags: [operator]
      summary: Close a room for good
      security: [operator: []]
      responses:
        "204": {description: Closed}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{id}/waiting:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: listWaiting
      tags: [rooms]
      summary: List those without a seat whom the host or a moderator can act on
      security: [player: []]
      responses:
        "200":
          description: Each list has the earliest first
          content:
            application/json:
              schema:
                type: object
                required: [waiting, barred, departed, muted]
                properties:
                  waiting: {type: array, items: &person {type: object, required: [id, name], properties: {id: {type: string}, name: {type: string}}}}
                  barred: {type: array, items: *person, description: The last 20 who were removed or turned away}
                  departed: {type: array, items: *person, description: Those who have left presses on the shared board}
                  muted: {type: array, items: {type: string}, description: "The ids of all who are, spectators too"}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/rooms/{id}/overlay:
    parameters: [{$ref: "#/components/parameters/id"}]
    put:
      operationId: pointOverlay
      tags: [rooms]
      summary: Have the host's lasting overlay show this room
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {replace: {type: boolean}}}
      responses:
        "200":
          description: The id for the page /follow/{id}, which is new only with replace
          content:
            application/json:
              schema: {type: object, required: [id], properties: {id: {type: string}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/overlays/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      operationId: viewOverlay
      tags: [rooms]
      summary: Ask which room a lasting overlay shows
      responses:
        "200":
          description: The room's watch id
          content:
            application/json:
              schema: {type: object, required: [watch], properties: {watch: {type: string}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/reports:
    post:
      operationId: fileReport
      tags: [players]
      summary: Report a player's name, or one of their lines in a room
      security: [player: []]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [player]
              properties:
                player: {type: string}
                room: {type: string}
                line: {type: integer}
                text: {type: string, description: "The line's, which with its seal lets it be reported however old it is"}
                seal: {type: string}
      responses:
        "204": {description: Reported}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/notices/{name}:
    parameters: [{name: name, in: path, required: true, schema: {enum: [legal, privacy]}}]
    get:
      operationId: viewNotice
      tags: [server]
      summary: Read the operator's legal or privacy notice
      responses:
        "200":
          description: Plain text
          content:
            application/json:
              schema: {type: object, required: [text], properties: {text: {type: string}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/overview:
    get:
      operationId: viewOverview
      tags: [operator]
      summary: Read the nodes' load, the last 30 days, the store's fill, the reports and the log
      security: [operator: []]
      responses:
        "200":
          description: At most 100 of each list
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Overview"}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/reports/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    delete:
      operationId: dismissReport
      tags: [operator]
      summary: Close a report
      security: [operator: []]
      responses:
        "204": {description: Closed}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/removals/{player}:
    parameters: [{$ref: "#/components/parameters/player"}]
    put:
      operationId: removePlayer
      tags: [operator]
      summary: Ban a player, reset their name and erase their results
      security: [operator: []]
      responses:
        "204": {description: Removed}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/bans/{player}:
    parameters: [{$ref: "#/components/parameters/player"}]
    put:
      operationId: ban
      tags: [operator]
      summary: Ban a player
      security: [operator: []]
      responses:
        "204": {description: Banned}
        default: {$ref: "#/components/responses/Failure"}
    delete:
      operationId: unban
      tags: [operator]
      summary: Lift a ban
      security: [operator: []]
      responses:
        "204": {description: Lifted}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/keys:
    post:
      operationId: rotateKey
      tags: [operator]
      summary: Sign tokens with a new key
      security: [operator: []]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {revoke_old: {type: boolean, description: Ends every older token}}}
      responses:
        "204": {description: Rotated}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/strikes/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      operationId: strike
      tags: [operator]
      summary: Strike a round, a match or all of a player's results
      security: [operator: []]
      responses:
        "200":
          description: What the id named
          content: {application/json: {schema: {type: object, required: [struck], properties: {struck: {enum: [round, match, player]}}}}}
        default: {$ref: "#/components/responses/Failure"}

  /api/v1/admin/backup:
    get:
      operationId: backup
      tags: [operator]
      summary: Download a backup
      security: [operator: []]
      responses:
        "200":
          description: What lightsout restore reads
          content: {application/gzip: {schema: {type: string, contentMediaType: application/gzip}}}
        default: {$ref: "#/components/responses/Failure"}

webhooks:
  result:
    post:
      operationId: reportResult
      summary: Tell --webhook-url of a result, signed as Standard Webhooks specifies
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Conclusion"}}}
      responses:
        2XX: {description: Taken. After any other answer it is sent again}

components:
  securitySchemes:
    player: {type: http, scheme: bearer, description: A guest's or a member's token}
    operator: {type: http, scheme: bearer, description: The server's --operator-token}

  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    player: {name: player, in: path, required: true, schema: {type: string}, description: A player's id}
    date: {name: date, in: path, required: true, schema: {type: string}, description: "A UTC day as 2030-03-05, or today"}
    kind: {name: kind, in: path, required: true, schema: {enum: [rating, fastest, daily, daily_presses]}}
    name: {name: name, in: path, required: true, schema: {type: string}, description: "A pool, or a date"}

  responses:
    Failure:
      description: A 4xx or 5xx status with its cause. After a 429 or a 503, try again later.
      content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}

  schemas:
    Failure:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Error"}

    Error:
      type: object
      required: [code, message]
      properties:
        code: {anyOf: [{$ref: "protocol.schema.json#/$defs/code"}, {$ref: "#/components/schemas/ParseCode"}]}
        message: {type: string}
        reason: {$ref: "protocol.schema.json#/$defs/reason"}
        values: {$ref: "protocol.schema.json#/$defs/values"}
        marks: {type: array, items: {type: string}, description: "The choices for lit"}


    ParseCode:
      enum: [empty, malformed, lit_ambiguous, width_needed, bad_option, ragged_rows, third_mark, size_mismatch, several_boards, unknown_rule]

    Overview:
      type: object
      required: [version, nodes, sockets, max_sockets, live_rooms, open_reports, rooms, days, fill, reports, log]
      properties:
        version: {type: string}
        problem: {description: Why the node is not ready, type: object, additionalProperties: true}
        nodes: {type: integer}
        silent: {type: integer, description: Nodes that did not tell their load}
        days:
          description: The last 30 in UTC, the oldest first. Players are estimated
          type: array
          items: {type: object, required: [date, players, games], properties: {date: {type: string}, players: {type: integer}, games: {type: integer}}}
        fill:
          description: By rooms, players, replay_bytes, backlog_bytes and store_bytes. A limit of 0 is none
          type: object
          additionalProperties: {type: object, required: [used, limit], properties: {used: {type: integer}, limit: {type: integer}}}
        sockets: {type: integer}
        max_sockets: {type: integer}
        live_rooms: {type: integer}
        open_reports: {type: integer}
        rooms: {description: With an empty id, type: array, items: {$ref: "#/components/schemas/Listing"}}
        reports:
          type: array
          items:
            type: object
            required: [id, at, player, name]
            properties:
              id: {type: string}
              at: {type: integer}
              player: {type: string}
              name: {type: string}
              watch: {type: string}
              line: {type: integer}
              context: {type: array, items: {$ref: "protocol.schema.json#/$defs/line"}}
        log:
          type: array
          items: {type: object, required: [at, act], properties: {at: {type: integer}, act: {type: string}, target: {type: string}}}

    Conclusion:
      type: object
      required: [id, type, timestamp, data]
      properties:
        id: {type: string, description: The same in each delivery}
        type: {enum: [round.finished, series.finished, event.finished, challenge.finished]}
        timestamp: {type: string, format: date-time}
        data:
          type: object
          required: [results]
          properties:
            results: {type: array, items: {$ref: "#/components/schemas/Finisher"}, description: The best first}
            replay: {type: string, description: "A round's, or that of the round that ended a series"}
            standings: {type: string, description: An event's}
            watch: {type: string, description: The room's watch id}
            mode: {$ref: "protocol.schema.json#/$defs/mode"}
            kind: {$ref: "protocol.schema.json#/$defs/kind"}
            pool: {type: string}
            rated: {type: boolean}
            daily: {type: string}
            challenge: {type: string}
            challenge_board: {type: integer}
            challenge_boards: {type: integer}
            practice: {type: boolean}
            group: {type: string}
            group_game: {type: string}
            assisted: {type: boolean, description: A hint was taken}
            unranked: {type: boolean, description: An outage touched the round}

    Finisher:
      type: object
      required: [id, name, won]
      properties:
        id: {type: string, description: Empty for a player who has been deleted}
        name: {type: string, description: "Empty for such a player too, and in a group"}
        member: {type: string, description: The site's own id}
        bot: {$ref: "protocol.schema.json#/$defs/bot"}
        won: {type: boolean, description: "Set for a winner, and for all who shared a board"}
        place: {type: integer}
        cleared: {type: boolean}
        presses: {type: integer}
        time_ms: {type: integer}
        points: {type: integer}
        wins: {type: integer, description: In a series}

    Guest:
      type: object
      required: [id, name, token]
      properties:
        id: {type: string}
        name: {type: string}
        token: {type: string, description: "Secret"}

    Info:
      type: object
      required: [version, now]
      properties:
        version: {type: string}
        now: {$ref: "protocol.schema.json#/$defs/time"}
        share_url: {type: string, description: "The base for invite links, where the page's own would not do"}
        notices: {type: array, items: {enum: [legal, privacy]}, description: Those that the operator has published}

    Lobby:
      type: object
      required: [rooms]
      properties:
        rooms: {type: array, items: {$ref: "#/components/schemas/Listing"}}
        next: {type: string, description: "The next page's cursor"}

    Listing:
      type: object
      required: [id, watch, mode, rule, width, height, phase, host_name, online, seats, spectators]
      properties:
        id: {type: string}
        watch: {type: string}
        mode: {$ref: "protocol.schema.json#/$defs/mode"}
        rule: {$ref: "protocol.schema.json#/$defs/rule"}
        width: {type: integer}
        height: {type: integer}
        district: {$ref: "protocol.schema.json#/$defs/district"}
        phase: {$ref: "protocol.schema.json#/$defs/phase"}
        host_name: {type: string}
        online: {type: integer}
        seats: {type: integer}
        spectators: {type: integer}
        locked: {type: boolean}

    Cells:
      type: array
      items: {type: array, items: {type: integer}, minItems: 2, maxItems: 2, description: "[x, y]"}

    Analysis:
      type: object
      required: [solvable, dark, par, par_exact]
      properties:
        solvable: {type: boolean}
        dark: {type: boolean}
        par: {type: integer}
        par_exact: {type: boolean}
        repair: {$ref: "#/components/schemas/Cells", description: "Lights to toggle to make it solvable"}
        proof: {$ref: "#/components/schemas/Cells", description: "Cells of which every press toggles an even number, and an odd number is lit"}

    ParsedBoard:
      type: object
      required: [board]
      properties:
        board: {$ref: "protocol.schema.json#/$defs/board"}
        rule: {$ref: "protocol.schema.json#/$defs/rule"}
        district: {$ref: "protocol.schema.json#/$defs/district"}
        wiring: {$ref: "protocol.schema.json#/$defs/wiring"}

    Replay:
      type: object
      required: [id, mode, rule, width, height, goal, board, par, par_exact, started_at, duration_ms, winner, players, presses, to_go_exact]
      properties:
        id: {type: string}
        mode: {$ref: "protocol.schema.json#/$defs/mode"}
        rule: {$ref: "protocol.schema.json#/$defs/rule"}
        width: {type: integer}
        height: {type: integer}
        district: {$ref: "protocol.schema.json#/$defs/district"}
        wiring: {$ref: "protocol.schema.json#/$defs/wiring"}
        goal: {$ref: "protocol.schema.json#/$defs/goal"}
        board: {$ref: "protocol.schema.json#/$defs/board"}
        par: {type: integer}
        par_exact: {type: boolean}
        started_at: {$ref: "protocol.schema.json#/$defs/time"}
        duration_ms: {type: integer}
        shares: {enum: [open, hidden]}
        lead_in_ms: {type: integer, description: How long a shared board had been shown before its first press}
        winner: {type: [integer, "null"], description: A seat}
        ending: {$ref: "protocol.schema.json#/$defs/ending"}
        assisted: {type: boolean}
        players: {type: array, items: {$ref: "protocol.schema.json#/$defs/result"}}
        presses: {type: array, items: {type: array, items: {type: integer}, minItems: 4, maxItems: 4, description: "[ms, seat, x, y]"}}
        standings_id: {type: string, description: "Marks one racer's part in a round of an event"}
        truncated: {type: boolean, description: "Later presses were not kept"}
        kind: {$ref: "protocol.schema.json#/$defs/kind"}
        pool: {type: string}
        rated: {type: boolean}
        daily: {$ref: "protocol.schema.json#/$defs/date"}
        challenge: {type: string}
        challenge_board: {type: integer}
        challenge_boards: {type: integer}
        practice: {type: boolean}
        group: {type: string}
        group_game: {type: string}
        title: {type: string, description: Not given in a stored replay}
        ghost_of: {type: string, description: Not given in a stored replay}
        solution: {$ref: "#/components/schemas/Cells", description: "A shortest one if par_exact"}
        to_go: {type: array, items: {type: integer}, description: "For each press, those that its board still needed"}
        percent: {type: array, items: {type: integer, minimum: 0, maximum: 100}, description: "For each press, the progress on its board afterwards"}
        wasted: {type: array, items: {type: integer}, description: "The indexes of the presses that were no step of the chase or of a shortest solution"}
        to_go_exact: {type: boolean, description: "False where to_go holds upper bounds"}

    Playlists:
      type: object
      required: [playlists]
      properties:
        playlists:
          type: array
          items:
            type: object
            required: [name, playlist]
            properties:
              name: {enum: [first_lesson, party, hard_evening]}
              playlist: {type: array, items: {$ref: "protocol.schema.json#/$defs/playlist_item"}}

    Standings:
      type: object
      required: [over, scoring, playlist, rows]
      properties:
        id: {type: string, description: "The public id, once they are stored"}
        title: {type: string}
        group: {type: string}
        over: {type: boolean}
        scoring: {$ref: "protocol.schema.json#/$defs/scoring"}
        at: {$ref: "protocol.schema.json#/$defs/time"}
        playlist: {type: array, items: {$ref: "protocol.schema.json#/$defs/playlist_item"}}
        rows: {type: array, items: {$ref: "protocol.schema.json#/$defs/standing"}}
        teams: {type: array, items: {$ref: "protocol.schema.json#/$defs/team_standing"}}

    Person:
      type: object
      required: [id, name]
      properties:
        id: {type: string}
        name: {type: string}

    Score:
      type: object
      required: [id, name, wins, losses, draws]
      properties:
        id: {type: string}
        name: {type: string}
        wins: {type: integer}
        losses: {type: integer}
        draws: {type: integer}

    Waiting:
      type: object
      required: [id, name, played]
      properties:
        id: {type: string}
        name: {type: string}
        played: {type: integer}
        failed: {type: integer, description: Their attempts at the next board of homework}

    Total:
      type: object
      required: [id, name, cleared, presses, time_ms]
      properties:
        id: {type: string}
        name: {type: string}
        cleared: {type: integer}
        presses: {type: integer}
        time_ms: {type: integer}

    Challenge:
      type: object
      required: [id, title, maker, ends_at, over, at, playlist, rows, players, finished, waiting]
      properties:
        id: {type: string}
        title: {type: string}
        maker: {$ref: "#/components/schemas/Person"}
        ends_at: {$ref: "protocol.schema.json#/$defs/time"}
        over: {type: boolean}
        group: {type: string}
        practice: {type: boolean}
        number: {type: integer, minimum: 2, description: Its place in a chain of answers}
        answers: {type: string}
        answer: {type: string}
        at: {$ref: "protocol.schema.json#/$defs/time"}
        playlist: {type: array, items: {$ref: "protocol.schema.json#/$defs/playlist_item"}}
        rows: {type: array, items: {$ref: "protocol.schema.json#/$defs/standing"}}
        players: {type: integer}
        finished: {type: integer}
        waiting: {type: array, items: {$ref: "#/components/schemas/Waiting"}}
        to_beat: {$ref: "#/components/schemas/Total"}
        you: {$ref: "#/components/schemas/OwnPart"}

    OwnPart:
      type: object
      required: [played, can_answer, scores]
      properties:
        played: {type: integer}
        next: {type: integer}
        room: {type: string}
        can_answer: {type: boolean}
        can_look: {type: boolean}
        row: {$ref: "protocol.schema.json#/$defs/standing"}
        scores: {type: array, items: {$ref: "#/components/schemas/Score"}}
        refuses_maker: {type: boolean}

    Games:
      type: object
      required: [rooms, challenges]
      properties:
        rooms: {type: array, items: {$ref: "#/components/schemas/SeatedRoom"}}
        challenges: {type: array, items: {$ref: "#/components/schemas/ListedChallenge"}}

    SeatedRoom:
      type: object
      required: [id, watch, mode, rule, width, height, phase, host_name, online, seats, round, with]
      properties:
        id: {type: string}
        watch: {type: string}
        mode: {$ref: "protocol.schema.json#/$defs/mode"}
        rule: {$ref: "protocol.schema.json#/$defs/rule"}
        width: {type: integer}
        height: {type: integer}
        district: {$ref: "protocol.schema.json#/$defs/district"}
        phase: {$ref: "protocol.schema.json#/$defs/phase"}
        host_name: {type: string}
        online: {type: integer}
        seats: {type: integer}
        locked: {type: boolean}
        kind: {$ref: "protocol.schema.json#/$defs/kind"}
        round: {type: integer}
        with: {type: array, items: {type: string}}
        spectators: {type: integer, description: Not counted here}

    ListedChallenge:
      type: object
      required: [id, title, maker, ends_at, over, boards, played, your_turn, finished, new_results]
      properties:
        id: {type: string}
        title: {type: string}
        maker: {$ref: "#/components/schemas/Person"}
        ends_at: {$ref: "protocol.schema.json#/$defs/time"}
        over: {type: boolean}
        group: {type: string}
        practice: {type: boolean}
        number: {type: integer, minimum: 2, description: Its place in a chain of answers}
        answers: {type: string}
        answer: {type: string}
        boards: {type: integer}
        played: {type: integer}
        your_turn: {type: boolean}
        finished: {type: integer}
        new_results: {type: integer}
        latest: {$ref: "#/components/schemas/Person"}
        opponent: {$ref: "#/components/schemas/Score"}
        outcome: {enum: [won, lost, drawn]}

    ExportedGames:
      type: object
      required: [challenges, rooms, scores, refused]
      properties:
        challenges: {type: array, items: {$ref: "#/components/schemas/ExportedChallenge"}}
        rooms: {type: array, items: {type: string}}
        scores: {type: array, items: {$ref: "#/components/schemas/Score"}}
        refused: {type: array, items: {type: string}}

    ExportedChallenge:
      type: object
      required: [id, title, maker, ends_at, over, name, runs]
      properties:
        id: {type: string}
        title: {type: string}
        maker: {$ref: "#/components/schemas/Person"}
        ends_at: {$ref: "protocol.schema.json#/$defs/time"}
        over: {type: boolean}
        group: {type: string}
        practice: {type: boolean}
        number: {type: integer, minimum: 2, description: Its place in a chain of answers}
        answers: {type: string}
        answer: {type: string}
        name: {type: string}
        runs: {type: array, items: {$ref: "#/components/schemas/Run"}}

    Run:
      type: object
      required: [at, cleared, presses]
      properties:
        at: {$ref: "protocol.schema.json#/$defs/time"}
        cleared: {type: boolean}
        presses: {type: integer}
        time_ms: {type: integer}
        to_go: {type: integer}
        replay: {type: string}
        seat: {type: integer}

    Group:
      type: object
      required: [id, name, expires_at, you, term, terms, rows, games]
      properties:
        id: {type: string}
        name: {type: string}
        expires_at: {$ref: "protocol.schema.json#/$defs/time"}
        you: {$ref: "#/components/schemas/Place"}
        term: {type: integer}
        terms: {type: array, items: {type: integer}}
        rows: {type: array, items: {$ref: "#/components/schemas/GroupRow"}}
        games: {type: array, items: {$ref: "#/components/schemas/GroupGame"}}
        members: {type: array, items: {$ref: "#/components/schemas/Place"}}
        waiting: {type: array, items: {$ref: "#/components/schemas/Newcomer"}}

    Place:
      type: object
      required: [member, name, joined]
      properties:
        member: {type: integer}
        name: {type: string}
        joined: {type: boolean}
        leads: {type: boolean}

    Newcomer:
      type: object
      required: [player, name]
      properties:
        player: {type: string}
        name: {type: string}
        match: {$ref: "#/components/schemas/Place"}

    GroupRow:
      type: object
      required: [member, name, points, played]
      properties:
        place: {type: integer}
        member: {type: integer}
        name: {type: string}
        points: {type: integer}
        played: {type: integer}

    GroupGame:
      type: object
      required: [id, kind, title, at, term, maker, rounds, "on", players, played]
      properties:
        id: {type: string}
        kind: {enum: [event, party, challenge, homework]}
        title: {type: string}
        at: {$ref: "protocol.schema.json#/$defs/time"}
        term: {type: integer}
        maker: {type: integer}
        rounds: {type: integer}
        room: {type: string}
        ends_at: {$ref: "protocol.schema.json#/$defs/time"}
        "on": {type: boolean}
        standings_id: {type: string}
        players: {type: integer}
        played: {type: integer}
        yet_to_play: {type: array, items: {type: string}}
        rows: {type: array, items: {$ref: "#/components/schemas/GroupRow"}}

    GroupList:
      type: object
      required: [name, playlist]
      properties:
        name: {type: string}
        playlist: {type: array, items: {$ref: "protocol.schema.json#/$defs/playlist_item"}}

    GroupSummary:
      type: object
      required: [id, name, "on", waiting]
      properties:
        id: {type: string}
        name: {type: string}
        leads: {type: boolean}
        "on": {type: integer}
        waiting: {type: integer}

    ExportedGroup:
      type: object
      required: [id, name]
      properties:
        id: {type: string}
        group: {type: string}
        name: {type: string}
        leads: {type: boolean}
        waiting: {type: boolean}
        games: {type: array, items: {type: object, properties: {kind: {enum: [event, party, challenge, homework]}, title: {type: string}, at: {type: integer}, points: {type: integer}, played: {type: integer}}}}

    Opponent:
      type: object
      required: []
      properties:
        id: {type: string}
        name: {type: string}
        bot: {$ref: "protocol.schema.json#/$defs/bot"}

    Pools:
      type: object
      required: [pools]
      properties:
        pools: {type: array, items: {$ref: "#/components/schemas/Pool"}}

    Pool:
      type: object
      required: [name, rule, side, par, time_limit_ms, waiting]
      properties:
        name: {type: string}
        rule: {$ref: "protocol.schema.json#/$defs/rule"}
        side: {type: integer}
        par: {type: integer}
        time_limit_ms: {type: integer}
        goal: {$ref: "protocol.schema.json#/$defs/goal", description: "Absent where the first to clear wins"}
        waiting: {type: integer}

    Search:
      type: object
      required: [state]
      properties:
        state: {enum: [idle, waiting, matched]}
        pool: {type: string}
        room: {type: string}
        waited_ms: {type: integer}
        rating: {type: integer}
        window: {type: integer, description: "How far an opponent's rating may be; absent once anyone will do"}
        bot: {$ref: "protocol.schema.json#/$defs/level", description: "The bot on offer"}

    Day:
      type: object
      required: [date, rule, side, par, today, ends_at, streak]
      properties:
        date: {$ref: "protocol.schema.json#/$defs/date"}
        rule: {$ref: "protocol.schema.json#/$defs/rule"}
        side: {type: integer}
        par: {type: integer}
        today: {type: boolean}
        ends_at: {$ref: "protocol.schema.json#/$defs/time"}
        board: {$ref: "protocol.schema.json#/$defs/board", description: "Absent until the day is over"}
        earlier: {$ref: "protocol.schema.json#/$defs/date"}
        later: {$ref: "protocol.schema.json#/$defs/date"}
        attempt: {$ref: "#/components/schemas/Attempt"}
        streak: {$ref: "#/components/schemas/Streak"}
        share: {type: string, description: "A result to paste into a chat"}

    Attempt:
      type: object
      properties:
        room: {type: string}
        round: {$ref: "#/components/schemas/Round"}
        trail: {type: array, items: {type: boolean}, description: "For each stretch of presses, whether most of them were not wasted"}

    Streak:
      type: object
      required: [days, best]
      properties:
        days: {type: integer}
        best: {type: integer}
        last: {$ref: "protocol.schema.json#/$defs/date"}
        last_at: {type: integer, description: "When the last clear began"}

    Round:
      type: object
      required: [seat, at, mode, rule, width, height, par, players, cleared, presses]
      properties:
        replay: {type: string, description: "Absent while hidden, and once expired"}
        seat: {type: integer}
        at: {$ref: "protocol.schema.json#/$defs/time"}
        mode: {$ref: "protocol.schema.json#/$defs/mode"}
        rule: {$ref: "protocol.schema.json#/$defs/rule"}
        width: {type: integer}
        height: {type: integer}
        district: {$ref: "protocol.schema.json#/$defs/district"}
        par: {type: integer}
        pool: {type: string, description: "Set if the round was rated"}
        kind: {$ref: "protocol.schema.json#/$defs/kind"}
        daily: {$ref: "protocol.schema.json#/$defs/date"}
        players: {type: integer}
        place: {type: integer}
        won: {type: boolean}
        cleared: {type: boolean}
        presses: {type: integer}
        time_ms: {type: integer}
        unranked: {$ref: "#/components/schemas/Unranked"}
        opponent: {$ref: "#/components/schemas/Opponent"}

    Unranked:
      enum: [assisted, too_fast, struck, late, void]

    Rating:
      type: object
      required: [rating, deviation, provisional, wins, draws, losses]
      properties:
        rating: {type: integer}
        deviation: {type: integer}
        provisional: {type: boolean}
        wins: {type: integer}
        draws: {type: integer}
        losses: {type: integer}
        place: {type: integer, description: "On a player's page"}

    Match:
      type: object
      required: [id, at, pool, score, rating, change, provisional]
      properties:
        id: {type: string}
        at: {$ref: "protocol.schema.json#/$defs/time"}
        pool: {type: string}
        score: {enum: [0, 0.5, 1]}
        rating: {type: integer, description: "Afterwards"}
        change: {type: integer}
        provisional: {type: boolean}
        unranked: {$ref: "#/components/schemas/Unranked"}

    Player:
      type: object
      required: [id, name, ratings, matches, recent, bests, streak]
      properties:
        id: {type: string}
        name: {type: string}
        since: {$ref: "protocol.schema.json#/$defs/time"}
        ratings: {type: object, additionalProperties: {$ref: "#/components/schemas/Rating"}, description: "By pool"}
        matches: {type: array, items: {$ref: "#/components/schemas/Match"}}
        recent: {type: array, items: {$ref: "#/components/schemas/Round"}}
        bests: {type: array, items: {$ref: "#/components/schemas/Round"}}
        streak: {$ref: "#/components/schemas/Streak"}
        games: {$ref: "#/components/schemas/ExportedGames"}
        groups: {type: array, items: {$ref: "#/components/schemas/ExportedGroup"}}
        daily_attempts: {type: object, additionalProperties: {$ref: "#/components/schemas/Attempt"}, description: "By date, in an export"}
        member: {type: string, description: "The site's id for a member, in an export"}
        guests: {type: array, items: {type: string}, description: "Those whom a member has brought along, in an export"}
        replays: {type: array, items: {type: string}, description: "In an export"}
        standings: {type: array, items: {type: string}, description: "Those of events, in an export"}
        stars: {$ref: "#/components/schemas/Stars"}

    Stars:
      description: A number for each level from the first, 0 where it is not won. A player's page has them only in an export
      type: array
      maxItems: 1000
      items: {type: integer, minimum: 0, maximum: 3}

    Leaderboard:
      type: object
      required: [total, rows]
      properties:
        total: {type: integer}
        rows: {type: array, items: {$ref: "#/components/schemas/Row"}}
        you: {$ref: "#/components/schemas/Row"}

    Row:
      type: object
      required: [place, id, name]
      properties:
        place: {type: integer}
        id: {type: string}
        name: {type: string}
        rating: {$ref: "#/components/schemas/Rating"}
        round: {$ref: "#/components/schemas/Round"}
