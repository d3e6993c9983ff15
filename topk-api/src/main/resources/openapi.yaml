openapi: 3.0.3
info:
  title: Podium
  version: "1"
  description: |
    Exact, live "most viewed" charts for video sites.
    Every GET route also answers HEAD. Errors are RFC 9457 problem documents and are never cached.
  license:
    name: Apache-2.0
    url: https://www.apache.org/licenses/LICENSE-2.0
servers:
  - url: /
tags:
  - name: Record
  - name: Read
  - name: Administer
  - name: Operate
  - name: News
    description: Podium serves and describes these routes only where news is on.
  - name: Administer news

paths:
  /v1/views:
    post:
      tags: [Record]
      operationId: recordViews
      summary: Record views
      description: |
        Takes up to 1,000 views and 1 MiB, measured after decompression. The body may be gzipped. One bad view does not
        sink its batch. To retry, keep each `viewedAt` and stamp a fresh `sentAt`: the copies are then dropped as repeats.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/View"
                - { type: array, maxItems: 1000, items: { $ref: "#/components/schemas/ViewInArray" } }
                - $ref: "#/components/schemas/Envelope"
            example: { videoId: dQw4w9WgXcQ, sessionId: s-1, watchedSec: 45, country: VN }
          application/x-ndjson:
            schema: { type: string, description: One view a line. }
          text/plain:
            schema: { type: string, description: "The same JSON, as `navigator.sendBeacon` sends it." }
      responses:
        "202":
          description: Kafka has acknowledged every accepted view.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Receipt" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "403": { $ref: "#/components/responses/Refused" }
        "408": { $ref: "#/components/responses/Refused" }
        "413": { $ref: "#/components/responses/Refused" }
        "415": { $ref: "#/components/responses/Refused" }
        "429": { $ref: "#/components/responses/TryLater" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/top:
    get:
      tags: [Read]
      operationId: readList
      summary: Read a list
      description: |
        The filters combine freely, and every combination is exact. A label that no video has gives an empty list.
        A filtered list that nobody has read lately is made first, which can take a few seconds; past the limit on
        such lists the answer is 503. While the list store or the counter is down, the answer is the last list that
        this instance saw. `from`, `to`, `sort` and a near miss of a real name, such as `categories`, give 400.
      parameters:
        - $ref: "#/components/parameters/Window"
        - $ref: "#/components/parameters/Country"
        - $ref: "#/components/parameters/Region"
        - $ref: "#/components/parameters/Category"
        - $ref: "#/components/parameters/Tag"
        - $ref: "#/components/parameters/Channel"
        - $ref: "#/components/parameters/PublishedWithin"
        - $ref: "#/components/parameters/Exclude"
        - $ref: "#/components/parameters/K"
        - $ref: "#/components/parameters/Details"
      responses:
        "200": { $ref: "#/components/responses/TopList" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /views/top:
    get:
      tags: [Read]
      operationId: readListByAlias
      summary: The same as /v1/top
      parameters:
        - $ref: "#/components/parameters/Window"
        - $ref: "#/components/parameters/Country"
        - $ref: "#/components/parameters/Region"
        - $ref: "#/components/parameters/Category"
        - $ref: "#/components/parameters/Tag"
        - $ref: "#/components/parameters/Channel"
        - $ref: "#/components/parameters/PublishedWithin"
        - $ref: "#/components/parameters/Exclude"
        - $ref: "#/components/parameters/K"
        - $ref: "#/components/parameters/Details"
      responses:
        "200": { $ref: "#/components/responses/TopList" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/videos/{id}/views:
    get:
      tags: [Read]
      operationId: readCount
      summary: Read one video's counts
      description: An unseen video has zeros. While its counter is unreachable the answer is stale or 503, never a false zero.
      parameters:
        - $ref: "#/components/parameters/VideoInPath"
        - $ref: "#/components/parameters/Country"
      responses:
        "200":
          description: The counts.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Count" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/videos:
    get:
      tags: [Read]
      operationId: readCounts
      summary: Read several videos' counts
      parameters:
        - name: id
          in: query
          required: true
          description: Given once for each video.
          schema:
            type: array
            minItems: 1
            maxItems: 100
            items: { $ref: "#/components/schemas/VideoId" }
        - $ref: "#/components/parameters/Country"
      responses:
        "200":
          description: The counts, in the order asked.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema:
                type: object
                required: [videos]
                properties:
                  videos:
                    type: array
                    items: { $ref: "#/components/schemas/Count" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/charts/{period}:
    get:
      tags: [Read]
      operationId: readPeriodChart
      summary: Read the chart of a day, week, month or year
      description: |
        The present period is live, and a past one still takes late views, imports, voids and hides. A chart that nobody
        has read lately is made first; if that takes over 8 seconds, the answer is 503 until it is ready.
      parameters:
        - $ref: "#/components/parameters/Period"
        - $ref: "#/components/parameters/Country"
        - $ref: "#/components/parameters/Region"
        - $ref: "#/components/parameters/Category"
        - $ref: "#/components/parameters/Tag"
        - $ref: "#/components/parameters/Channel"
        - $ref: "#/components/parameters/PublishedWithin"
        - $ref: "#/components/parameters/Exclude"
        - $ref: "#/components/parameters/K"
        - $ref: "#/components/parameters/Details"
      responses:
        "200":
          description: The chart.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PeriodChart" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/trending:
    get:
      tags: [Read]
      operationId: readTrending
      summary: Read what is rising now
      description: |
        With `h` and `d` a video's views in `1h` and `1d`, `expected = (d - h) / 23` and `score = (h - expected) /
        sqrt(expected + 10)`. Videos with a score above 0 are listed.
      parameters:
        - $ref: "#/components/parameters/Country"
        - $ref: "#/components/parameters/Region"
        - $ref: "#/components/parameters/Category"
        - $ref: "#/components/parameters/Tag"
        - $ref: "#/components/parameters/Channel"
        - $ref: "#/components/parameters/PublishedWithin"
        - $ref: "#/components/parameters/Exclude"
        - $ref: "#/components/parameters/K"
        - $ref: "#/components/parameters/Details"
      responses:
        "200":
          description: The list.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Trending" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/videos/{id}/history:
    get:
      tags: [Read]
      operationId: readVideoHistory
      summary: Read one video's views over time
      parameters:
        - $ref: "#/components/parameters/VideoInPath"
        - $ref: "#/components/parameters/Step"
        - $ref: "#/components/parameters/HistoryFrom"
        - $ref: "#/components/parameters/HistoryTo"
        - $ref: "#/components/parameters/Country"
      responses:
        "200":
          description: The points, oldest first.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/History" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/videos/{id}/countries:
    get:
      tags: [Read]
      operationId: readVideoCountries
      summary: Read one video's views by country
      parameters:
        - $ref: "#/components/parameters/VideoInPath"
        - $ref: "#/components/parameters/Window"
      responses:
        "200":
          description: The countries, largest first.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ViewsByCountry" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/channels/{id}/views:
    get:
      tags: [Read]
      operationId: readChannelCount
      summary: Read a channel's counts
      description: |
        Summed over the videos of the channel that are neither private nor hidden.
      parameters:
        - $ref: "#/components/parameters/ChannelInPath"
        - $ref: "#/components/parameters/Country"
      responses:
        "200":
          description: The counts.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ChannelCount" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/channels/{id}/history:
    get:
      tags: [Read]
      operationId: readChannelHistory
      summary: Read a channel's views over time
      description: |
        Summed over the videos of the channel that are neither private nor hidden.
      parameters:
        - $ref: "#/components/parameters/ChannelInPath"
        - $ref: "#/components/parameters/Step"
        - $ref: "#/components/parameters/HistoryFrom"
        - $ref: "#/components/parameters/HistoryTo"
        - $ref: "#/components/parameters/Country"
      responses:
        "200":
          description: The points, oldest first.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/History" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/channels/{id}/countries:
    get:
      tags: [Read]
      operationId: readChannelCountries
      summary: Read a channel's views by country
      description: |
        Summed over the videos of the channel that are neither private nor hidden.
      parameters:
        - $ref: "#/components/parameters/ChannelInPath"
        - $ref: "#/components/parameters/Window"
      responses:
        "200":
          description: The countries, largest first.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ViewsByCountry" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/countries:
    get:
      tags: [Read]
      operationId: readCountries
      summary: The countries that have views in a window
      parameters:
        - $ref: "#/components/parameters/Window"
      responses:
        "200":
          description: The countries, in alphabetical order of their codes.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema:
                type: object
                required: [window, to, countries, regions]
                properties:
                  window: { $ref: "#/components/schemas/Window" }
                  to: { type: string, format: date-time }
                  countries:
                    type: array
                    items: { type: string, pattern: "^[A-Z]{2}$" }
                  regions:
                    type: object
                    description: Every region's countries, whether or not they have views.
                    additionalProperties:
                      type: array
                      items: { type: string, pattern: "^[A-Z]{2}$" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/categories:
    get:
      tags: [Read]
      operationId: readCategories
      summary: The categories that have views in a window
      parameters:
        - $ref: "#/components/parameters/Window"
      responses:
        "200":
          description: The categories, in lower case and in order.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema:
                type: object
                required: [window, to, categories, truncated]
                properties:
                  window: { $ref: "#/components/schemas/Window" }
                  to: { type: string, format: date-time }
                  categories:
                    type: array
                    maxItems: 256
                    items: { type: string }
                  truncated: { type: boolean, description: "The site has over 256 categories, and some are left out." }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/videos/{id}:
    parameters:
      - $ref: "#/components/parameters/VideoInPath"
    put:
      tags: [Administer]
      operationId: setDetails
      summary: Set a video's details
      description: |
        A field that the body does not have stays as it is, and `null` erases it. `title`, `url` and `thumbnailUrl` go
        together: a body that has any of them replaces all three.
      security: [{ adminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                title: { $ref: "#/components/schemas/Title" }
                url: { $ref: "#/components/schemas/Link" }
                thumbnailUrl: { $ref: "#/components/schemas/Link" }
                category: { type: string, maxLength: 128, nullable: true }
                tags: { type: array, maxItems: 100, nullable: true, items: { type: string, maxLength: 128 } }
                channel: { type: string, maxLength: 128, nullable: true }
                publishedAt: { type: string, format: date-time, nullable: true }
                restricted: { type: boolean, nullable: true }
                private: { type: boolean, nullable: true, description: True keeps the video off every list. }
      responses:
        "202": { $ref: "#/components/responses/Durable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }
    delete:
      tags: [Administer]
      operationId: eraseDetails
      summary: Erase a video's details
      description: A video that is `private` or `restricted` stays so.
      security: [{ adminToken: [] }]
      responses:
        "202": { $ref: "#/components/responses/Durable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/videos/{id}/hidden:
    parameters:
      - $ref: "#/components/parameters/VideoInPath"
    put:
      tags: [Administer]
      operationId: hideVideo
      summary: Take a video off every list
      security: [{ adminToken: [] }]
      responses:
        "202": { $ref: "#/components/responses/Durable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "503": { $ref: "#/components/responses/TryLater" }
    delete:
      tags: [Administer]
      operationId: unhideVideo
      summary: Put a hidden video back
      security: [{ adminToken: [] }]
      responses:
        "202": { $ref: "#/components/responses/Durable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/videos/{id}/void:
    parameters:
      - $ref: "#/components/parameters/VideoInPath"
    post:
      tags: [Administer]
      operationId: voidViews
      summary: Remove a video's views in a span of the last 30 days
      security: [{ adminToken: [] }]
      description: The span widens to whole buckets. A request that is sent again is the same void.
      parameters:
        - $ref: "#/components/parameters/DryRun"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [from, to]
              additionalProperties: false
              properties:
                from: { $ref: "#/components/schemas/DeviceTime" }
                to: { $ref: "#/components/schemas/DeviceTime" }
                country: { type: string, description: Absent for every country. }
      responses:
        "200":
          description: What a dry run would remove, and the span as widened.
          content:
            application/json:
              schema:
                type: object
                required: [views, from, to]
                properties:
                  views: { $ref: "#/components/schemas/ViewCount" }
                  from: { type: string, format: date-time }
                  to: { type: string, format: date-time }
        "202":
          description: Kafka has acknowledged the void.
          content:
            application/json:
              schema:
                type: object
                required: [voidId]
                properties:
                  voidId: { type: string }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "413": { $ref: "#/components/responses/Refused" }
        "501": { $ref: "#/components/responses/NoCounterLink" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/voids:
    get:
      tags: [Administer]
      operationId: listVoids
      summary: List the voids, the latest first
      security: [{ adminToken: [] }]
      parameters:
        - name: videoId
          in: query
          description: Only this video's.
          allowEmptyValue: true
          schema: { type: string }
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Up to 500 voids.
          content:
            application/json:
              schema:
                type: object
                required: [voids, next]
                properties:
                  next: { type: string, nullable: true, description: The next page's cursor; null on the last page. }
                  voids:
                    type: array
                    items: { $ref: "#/components/schemas/AppliedVoid" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "501": { $ref: "#/components/responses/NoCounterLink" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/voids/{voidId}:
    delete:
      tags: [Administer]
      operationId: undoVoid
      summary: Put back the views that a void removed
      security: [{ adminToken: [] }]
      description: Possible for 30 days. Twice is once. Views that another void covers stay out until that is undone too.
      parameters:
        - name: voidId
          in: path
          required: true
          schema: { type: string }
      responses:
        "202": { $ref: "#/components/responses/Durable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdminOrNotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/videos/{id}/erase:
    parameters:
      - $ref: "#/components/parameters/VideoInPath"
    post:
      tags: [Administer]
      operationId: eraseVideo
      summary: Remove a video's counts, history and details, and ignore it from now on
      security: [{ adminToken: [] }]
      parameters:
        - $ref: "#/components/parameters/DryRun"
      responses:
        "200":
          description: The all-time views that a dry run would remove.
          content:
            application/json:
              schema:
                type: object
                required: [views]
                properties:
                  views: { $ref: "#/components/schemas/ViewCount" }
        "202": { $ref: "#/components/responses/Durable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "501": { $ref: "#/components/responses/NoCounterLink" }
        "503": { $ref: "#/components/responses/TryLater" }
    delete:
      tags: [Administer]
      operationId: liftErasure
      summary: Let an erased video start again from zero
      security: [{ adminToken: [] }]
      responses:
        "202": { $ref: "#/components/responses/Durable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/backup:
    post:
      tags: [Administer]
      operationId: readBackup
      summary: One step of a backup
      security: [{ adminToken: [] }]
      description: What `podium backup` calls, with a `BackupQuestion` of `backup.proto`.
      requestBody:
        required: true
        content:
          application/x-protobuf:
            schema:
              type: string
              format: binary
      responses:
        "200":
          description: A `BackupPage`.
          content:
            application/x-protobuf:
              schema:
                type: string
                format: binary
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "409": { $ref: "#/components/responses/Conflict" }
        "501": { $ref: "#/components/responses/NoCounterLink" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/restore:
    post:
      tags: [Administer]
      operationId: restoreChunk
      summary: Load one chunk of a backup
      security: [{ adminToken: [] }]
      description: What `podium restore` calls, with a `BackupChunk` of `backup.proto`.
      requestBody:
        required: true
        content:
          application/x-protobuf:
            schema:
              type: string
              format: binary
      responses:
        "202":
          description: Kafka has acknowledged the chunk.
          content:
            application/json:
              schema:
                type: object
                required: [finishedBefore]
                properties:
                  finishedBefore: { type: boolean, description: "This backup had been restored whole, so nothing was done." }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/Refused" }
        "501": { $ref: "#/components/responses/NoCounterLink" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/import:
    get:
      tags: [Administer]
      operationId: readImportRules
      summary: The rules that an importer must apply
      security: [{ adminToken: [] }]
      responses:
        "200":
          description: The rules.
          content:
            application/json:
              schema:
                type: object
                required: [minWatchedSec]
                properties:
                  minWatchedSec: { type: number }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "503": { $ref: "#/components/responses/TryLater" }
    post:
      tags: [Administer]
      operationId: importBatch
      summary: Load one batch of an import
      security: [{ adminToken: [] }]
      description: A `ViewBatch` of `views.proto`, up to 1 MiB, with up to 1,000 imported views and with details, hidden flags, baselines and daily totals.
      requestBody:
        required: true
        content:
          application/x-protobuf:
            schema:
              type: string
              format: binary
      responses:
        "202": { $ref: "#/components/responses/Durable" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/known-views:
    post:
      tags: [Administer]
      operationId: findImportedViews
      summary: Ask which views of a batch have been imported
      security: [{ adminToken: [] }]
      description: Takes the body of `POST /v1/admin/import`, and changes nothing. Served by the read API.
      requestBody:
        required: true
        content:
          application/x-protobuf:
            schema:
              type: string
              format: binary
      responses:
        "200":
          description: The positions, from 0, of the imported views that the counter remembers.
          content:
            application/json:
              schema:
                type: object
                required: [known]
                properties:
                  known: { type: array, items: { type: integer } }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/hidden:
    parameters:
      - $ref: "#/components/parameters/Cursor"
    get:
      tags: [Administer]
      operationId: listHidden
      summary: List the hidden videos
      security: [{ adminToken: [] }]
      responses:
        "200": { $ref: "#/components/responses/Page" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/export:
    parameters:
      - $ref: "#/components/parameters/Cursor"
    get:
      tags: [Administer]
      operationId: exportVideos
      summary: Walk through every video
      security: [{ adminToken: [] }]
      description: The first page is empty. Later ones are 503 until everything acknowledged before the first has been applied.
      responses:
        "200": { $ref: "#/components/responses/Page" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/status:
    get:
      tags: [Operate]
      operationId: readStatus
      summary: How far behind the lists are, and what holds them up
      responses:
        "200":
          description: The status, even when the counter or the list store does not answer.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Status" }

  /:
    get:
      tags: [Read]
      operationId: readChartPage
      summary: The live chart page
      description: Its state is in the query. `/example.html` is a page with a tracked player.
      responses:
        "200":
          description: The page.
          content:
            text/html:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }

  /podium-chart.js:
    get:
      tags: [Read]
      operationId: readChartScript
      summary: The ES module that defines the `podium-chart` element
      responses:
        "200": { $ref: "#/components/responses/Script" }
        "304": { $ref: "#/components/responses/NotModified" }

  /podium.js:
    get:
      tags: [Record]
      operationId: readPlayerScript
      summary: The ES module that reports a player's views
      description: Served by the read API.
      responses:
        "200": { $ref: "#/components/responses/Script" }
        "304": { $ref: "#/components/responses/NotModified" }

  /openapi.yaml:
    get:
      tags: [Operate]
      operationId: readDescription
      summary: This file
      responses:
        "200":
          description: The OpenAPI description.
          content:
            application/yaml:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }

  /actuator/health/liveness:
    get:
      tags: [Operate]
      operationId: readLiveness
      summary: Whether the process should be left running
      description: On the management port. Without one, `podium run` serves it on its own port.
      responses:
        "200": { $ref: "#/components/responses/Health" }
        "503": { $ref: "#/components/responses/Health" }

  /actuator/health/readiness:
    get:
      tags: [Operate]
      operationId: readReadiness
      summary: Whether the process should be sent requests
      description: On the management port. Without one, `podium run` serves it on its own port.
      responses:
        "200": { $ref: "#/components/responses/Health" }
        "503": { $ref: "#/components/responses/Health" }

  /actuator/prometheus:
    get:
      tags: [Operate]
      operationId: readMetrics
      summary: Metrics
      description: >-
        On the management port. Without one, `podium run` serves it on its own port, but only while that is on
        loopback and the request came through no proxy.
      responses:
        "200":
          description: The metrics, in Prometheus's text format.
          content:
            text/plain:
              schema: { type: string }

  /v1/feed:
    get:
      tags: [News]
      operationId: readFeed
      summary: Read the stories, hottest first
      description: Paging neither repeats nor skips while ranks move. In an outage the answer is the last version.
      parameters:
        - { name: topic, in: query, description: A slug from /v1/topics., schema: { type: string } }
        - $ref: "#/components/parameters/NewsCursor"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: A page of the first 1,000.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            Cache-Tag: { $ref: "#/components/headers/CacheTag" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Feed" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "410": { $ref: "#/components/responses/Expired" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/feed/most-read:
    get:
      tags: [News]
      operationId: readMostRead
      summary: Read the most clicked stories
      parameters:
        - $ref: "#/components/parameters/Window"
        - $ref: "#/components/parameters/Country"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: The stories, with exact counts.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            Cache-Tag: { $ref: "#/components/headers/CacheTag" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MostRead" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/feed/for-you:
    get:
      tags: [News]
      operationId: readPersonalFeed
      summary: Read the reader's own feed
      description: Without `country`, the request's own is used.
      security: [{ readerToken: [] }]
      parameters:
        - $ref: "#/components/parameters/Country"
        - $ref: "#/components/parameters/NewsCursor"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: A page of up to 200 unread stories.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PersonalFeed" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotSignedIn" }
        "410": { $ref: "#/components/responses/Expired" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/stories:
    get:
      tags: [News]
      operationId: readStories
      summary: Read several stories as they are now
      parameters:
        - { name: ids, in: query, required: true, description: "1 to 100 ids, with commas between them.", schema: { type: string } }
      responses:
        "200":
          description: Those that still exist, each with its `askedId`.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Stories" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/stories/{id}:
    get:
      tags: [News]
      operationId: readStory
      summary: Read a story and its articles
      description: A former id, or an article's, gives the story that it belongs to now.
      parameters:
        - $ref: "#/components/parameters/NewsId"
      responses:
        "200":
          description: The story.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            Cache-Tag: { $ref: "#/components/headers/CacheTag" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Story" }
        "304": { $ref: "#/components/responses/NotModified" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/topics:
    get:
      tags: [News]
      operationId: listTopics
      summary: List the topics
      responses:
        "200":
          description: The largest first.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            Cache-Tag: { $ref: "#/components/headers/CacheTag" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Topics" }
        "304": { $ref: "#/components/responses/NotModified" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/sources:
    get:
      tags: [News]
      operationId: listSources
      summary: List the sources
      responses:
        "200":
          description: By name.
          headers:
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            Cache-Tag: { $ref: "#/components/headers/CacheTag" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sources" }
        "304": { $ref: "#/components/responses/NotModified" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/me/follows:
    get:
      tags: [News]
      operationId: readFollows
      summary: Read what the reader follows
      security: [{ readerToken: [] }]
      responses:
        "200":
          description: The follows.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Follows" }
        "401": { $ref: "#/components/responses/NotSignedIn" }
        "503": { $ref: "#/components/responses/TryLater" }
    put:
      tags: [News]
      operationId: setFollows
      summary: Replace what the reader follows
      security: [{ readerToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Follows" }
      responses:
        "200":
          description: The follows, as stored.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Follows" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotSignedIn" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/me/sign-in:
    post:
      tags: [News]
      operationId: beginSignIn
      summary: Begin a sign-in at the identity provider
      description: 404 unless `podium.news.auth.client-id` is set.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SignInRequest" }
      responses:
        "200":
          description: Where to send the reader, and what to keep until they are back.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BegunSignIn" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/me/session:
    post:
      tags: [News]
      operationId: finishSignIn
      summary: Exchange the provider's code for a reader's token
      description: First check that the `state` which came back is the one that was kept.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SignInCode" }
      responses:
        "200":
          description: The token lasts 7 days.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReaderSession" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/me:
    delete:
      tags: [News]
      operationId: eraseReader
      summary: Erase the reader's follows, interests and history
      security: [{ readerToken: [] }]
      responses:
        "204": { description: All of it is gone. }
        "401": { $ref: "#/components/responses/NotSignedIn" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/events:
    post:
      tags: [News]
      operationId: recordEvents
      summary: Record views of stories and clicks on them
      description: Anyone's clicks count. A signed-in reader's events also shape their feed. A batch can be sent again.
      security: [{ readerToken: [] }, {}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/Events"
                - type: object
                  required: [events]
                  properties:
                    events: { $ref: "#/components/schemas/Events" }
      responses:
        "202":
          description: Kafka has acknowledged the clicks.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/EventReceipt" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotSignedIn" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

  /r/{id}:
    get:
      tags: [News]
      operationId: followArticle
      summary: Count a click, and go to the article
      parameters:
        - $ref: "#/components/parameters/NewsId"
        - { name: s, in: query, description: The sessionId of /v1/events., schema: { type: string, maxLength: 1024 } }
      responses:
        "302":
          description: Also while Kafka is down.
          headers:
            Location: { required: true, schema: { type: string } }
            Cache-Control: { $ref: "#/components/headers/Private" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/TryLater" }

  /img/{id}:
    get:
      tags: [News]
      operationId: readImage
      summary: Read an article's picture
      description: The width is rounded up to 160, 320, 640 or 1280.
      parameters:
        - $ref: "#/components/parameters/NewsId"
        - { name: w, in: query, schema: { type: integer, minimum: 1, maximum: 10000, default: 640 } }
      responses:
        "200":
          description: The picture, never enlarged.
          content:
            image/jpeg:
              schema: { type: string, format: binary }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "404": { $ref: "#/components/responses/NotFound" }
        "502":
          description: The publisher's file cannot be fetched, is no picture, or is over 10 MiB or 25 million pixels.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
        "503": { $ref: "#/components/responses/TryLater" }

  /news:
    get:
      tags: [News]
      operationId: readNewsPage
      summary: The reader's page
      responses:
        "200":
          description: The page.
          content:
            text/html:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }

  /v1/websub/{key}:
    get:
      tags: [News]
      operationId: confirmSubscription
      summary: A WebSub hub's check of a subscription
      description: Served by the crawler.
      parameters:
        - { name: key, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The value of `hub.challenge`.
          content:
            text/plain:
              schema: { type: string }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/TryLater" }
    post:
      tags: [News]
      operationId: pushFeed
      summary: A WebSub hub's push of a feed
      parameters:
        - { name: key, in: path, required: true, schema: { type: string } }
      responses:
        "202": { description: "Taken, or ignored if `X-Hub-Signature` is wrong." }
        "410": { $ref: "#/components/responses/Expired" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/sources:
    get:
      tags: [Administer news]
      operationId: listSourceHealth
      summary: List the sources and their health
      security: [{ adminToken: [] }]
      parameters:
        - $ref: "#/components/parameters/NewsCursor"
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 1000 } }
      responses:
        "200":
          description: A page.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SourceHealth" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "503": { $ref: "#/components/responses/TryLater" }
    post:
      tags: [Administer news]
      operationId: addSource
      summary: Add a source, or describe one anew
      security: [{ adminToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewSource" }
      responses:
        "202":
          description: It is fetched at once.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/AddedSource" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/sources/{id}:
    delete:
      tags: [Administer news]
      operationId: removeSource
      summary: Stop fetching a source
      description: Its articles stay.
      security: [{ adminToken: [] }]
      parameters:
        - $ref: "#/components/parameters/NewsId"
      responses:
        "202": { $ref: "#/components/responses/NewsChange" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdminOrNotFound" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/articles:
    get:
      tags: [Administer news]
      operationId: listArticles
      summary: List the articles, newest first
      security: [{ adminToken: [] }]
      parameters:
        - { name: url, in: query, description: Finds one by its address., schema: { type: string } }
        - { name: source, in: query, schema: { $ref: "#/components/schemas/NewsId" } }
        - $ref: "#/components/parameters/NewsCursor"
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
      responses:
        "200":
          description: A page.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Articles" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/articles/{id}:
    delete:
      tags: [Administer news]
      operationId: takeDownArticle
      summary: Take an article down
      description: Its text is erased, and it is not collected again.
      security: [{ adminToken: [] }]
      parameters:
        - $ref: "#/components/parameters/NewsId"
      responses:
        "202": { $ref: "#/components/responses/NewsChange" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdminOrNotFound" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/stories:
    get:
      tags: [Administer news]
      operationId: listStories
      summary: List the top stories, past any CDN
      security: [{ adminToken: [] }]
      parameters:
        - $ref: "#/components/parameters/NewsCursor"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: A page.
          headers:
            Cache-Control: { $ref: "#/components/headers/Private" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Feed" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdmin" }
        "410": { $ref: "#/components/responses/Expired" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/stories/{id}/merge:
    post:
      tags: [Administer news]
      operationId: mergeStory
      summary: Merge a story into another
      security: [{ adminToken: [] }]
      parameters:
        - $ref: "#/components/parameters/NewsId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [into]
              properties:
                into: { $ref: "#/components/schemas/NewsId" }
      responses:
        "202": { $ref: "#/components/responses/NewsChange" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdminOrNotFound" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

  /v1/admin/stories/{id}/split:
    post:
      tags: [Administer news]
      operationId: splitStory
      summary: Make some of the articles a story of their own
      security: [{ adminToken: [] }]
      parameters:
        - $ref: "#/components/parameters/NewsId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [articles]
              properties:
                articles: { type: array, minItems: 1, maxItems: 5000, items: { $ref: "#/components/schemas/NewsId" } }
      responses:
        "202": { $ref: "#/components/responses/NewsChange" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/NotAdmin" }
        "404": { $ref: "#/components/responses/NotAdminOrNotFound" }
        "413": { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/TryLater" }

components:
  securitySchemes:
    readerToken:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: From the OIDC issuer, or from `podium news token`.
    adminToken:
      type: http
      scheme: bearer
      description: The value of `PODIUM_ADMIN_TOKEN`.

  parameters:
    VideoInPath:
      name: id
      in: path
      required: true
      description: The video's id, percent-encoded.
      schema: { $ref: "#/components/schemas/VideoId" }
    ChannelInPath:
      name: id
      in: path
      required: true
      description: The channel's id, percent-encoded.
      schema: { type: string, minLength: 1, maxLength: 128 }
    DryRun:
      name: dryRun
      in: query
      description: Only says what would go.
      schema: { type: boolean, default: false }
    Period:
      name: period
      in: path
      required: true
      description: |
        A day such as `2027-01-05`, an ISO week such as `2027-W01`, a month such as `2027-01` or a year; or `today`,
        `yesterday`, `this-week`, `last-week`, `this-month`, `last-month`, `this-year` or `last-year`.
      schema: { type: string }
      example: last-week
    Step:
      name: step
      in: query
      description: Minutes are kept for a day, hours for 30 days, and days for good.
      schema: { type: string, enum: [minute, hour, day], default: day }
    HistoryFrom:
      name: from
      in: query
      description: A date, or a time with an offset. By default a day ago for minutes, and otherwise 30 days.
      schema: { type: string }
    HistoryTo:
      name: to
      in: query
      description: The same for the end, which is not included. By default the present point is the last.
      schema: { type: string }
    Cursor:
      name: cursor
      in: query
      description: The value of `next` in the previous page.
      schema: { type: string }
    Window:
      name: window
      in: query
      description: "`24h` is `1d`, `1w` is `7d`, and `1mo` is `30d`."
      schema: { type: string, enum: [1h, 1d, 24h, 7d, 1w, 30d, 1mo, all], default: 1d }
    Country:
      name: country
      in: query
      description: ISO 3166-1 alpha-2 in any case, or `XK`; `UK` is `GB`. Absent or empty means the world.
      allowEmptyValue: true
      schema: { type: string, pattern: "^([A-Za-z]{2})?$" }
    Region:
      name: region
      in: query
      description: In place of `country`, the views of a region's countries, summed. `/v1/countries` names the regions.
      allowEmptyValue: true
      schema: { type: string }
      example: EU
    Category:
      name: category
      in: query
      description: Keeps the videos of this category. Case, padding and Unicode form do not matter.
      allowEmptyValue: true
      schema: { type: string }
    Tag:
      name: tag
      in: query
      description: Keeps the videos that have this tag. It is compared as a category is.
      allowEmptyValue: true
      schema: { type: string }
    Channel:
      name: channel
      in: query
      description: Keeps the videos of the channel with exactly this id.
      allowEmptyValue: true
      schema: { type: string }
    PublishedWithin:
      name: publishedWithin
      in: query
      description: Keeps the videos published at most this long before `to`, rounded down as a window's `from` is.
      schema: { type: string, enum: [1d, 7d, 30d] }
    Exclude:
      name: exclude
      in: query
      description: Leaves out the age-restricted videos.
      schema: { type: string, enum: [restricted] }
    K:
      name: k
      in: query
      description: The most videos to list.
      schema: { type: integer, minimum: 1, maximum: 1000, default: 100 }
    Details:
      name: details
      in: query
      description: Asks for each video's details, where any are known.
      schema: { type: boolean, default: false }
    NewsId:
      name: id
      in: path
      required: true
      schema: { $ref: "#/components/schemas/NewsId" }
    NewsCursor:
      name: cursor
      in: query
      description: The value of `nextCursor` in the previous page. A feed's cursor lasts 30 minutes.
      schema: { type: string }
    Limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 100, default: 20 }

  headers:
    CacheTag:
      required: true
      description: For a CDN's purges.
      schema: { type: string }
      example: news,news-topic-thoi-su
    Private:
      required: true
      schema: { type: string }
      example: private, no-store
    CacheControl:
      required: true
      schema: { type: string }
      example: public, max-age=30, stale-while-revalidate=10, stale-if-error=300
    ETag:
      required: true
      description: Send it back as `If-None-Match`. Every instance gives the same answer the same tag.
      schema: { type: string }

  responses:
    TopList:
      description: The list. A country with no views has no videos.
      headers:
        Cache-Control: { $ref: "#/components/headers/CacheControl" }
        ETag: { $ref: "#/components/headers/ETag" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/TopList" }
    Durable:
      description: Kafka has acknowledged the change. The lists follow within seconds.
    Conflict:
      description: It cannot be done in the present state; `detail` says why.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NoCounterLink:
      description: This needs the counter, and the service has no `podium.counter-link.url`.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NotAdmin:
      description: The token is missing or wrong (401), or none is set and the admin routes are off (404).
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Page:
      description: Some videos, in no useful order.
      content:
        application/json:
          schema:
            type: object
            required: [videos, next]
            properties:
              next: { type: string, nullable: true, description: The next page's cursor; null on the last page. }
              videos:
                type: array
                items: { $ref: "#/components/schemas/StoredVideo" }
    Script:
      description: The module.
      content:
        text/javascript:
          schema: { type: string }
    NotModified:
      description: The answer named by `If-None-Match` is still current.
    BadRequest:
      description: The request breaks a rule; `detail` names the field and the rule.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Refused:
      description: The origin is not allowed (403), or the body is too slow (408), too large (413) or in an unknown encoding (415).
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    TryLater:
      description: Over a rate limit (429), or something that the request needs is unavailable (503).
      headers:
        Retry-After:
          required: true
          description: Seconds to wait.
          schema: { type: integer, minimum: 1 }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Health:
      description: 200 when up, otherwise 503.
      content:
        application/vnd.spring-boot.actuator.v3+json:
          schema: { $ref: "#/components/schemas/Health" }
        application/json:
          schema: { $ref: "#/components/schemas/Health" }
    NewsChange:
      description: The database has the change. The feeds follow within seconds.
    NotFound:
      description: There is no such thing, or it was taken down.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NotAdminOrNotFound:
      description: There is no such thing, or the admin routes are off.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NotSignedIn:
      description: The reader's token is missing, wrong or expired.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Expired:
      description: The cursor or the subscription has expired.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    VideoId:
      type: string
      description: Opaque and case-sensitive, with no control characters.
      minLength: 1
      maxLength: 128
    Window:
      type: string
      enum: [1h, 1d, 7d, 30d, all]
    Title:
      type: string
      maxLength: 1000
    Link:
      type: string
      description: An http or https URL.
      maxLength: 4096
    Category:
      type: string
      maxLength: 128
    Tags:
      type: array
      maxItems: 100
      items: { type: string, maxLength: 128 }
    Channel:
      type: string
      description: An opaque, case-sensitive id.
      maxLength: 128
    PublishedAt:
      type: string
      format: date-time
    Restricted:
      type: boolean
      description: Present only for an age-restricted video.
    StoredVideo:
      type: object
      required: [videoId, hidden, totals]
      properties:
        videoId: { $ref: "#/components/schemas/VideoId" }
        hidden: { type: boolean }
        private: { type: boolean, description: Present only for a private video. }
        title: { $ref: "#/components/schemas/Title" }
        url: { $ref: "#/components/schemas/Link" }
        thumbnailUrl: { $ref: "#/components/schemas/Link" }
        category: { $ref: "#/components/schemas/Category" }
        tags: { $ref: "#/components/schemas/Tags" }
        channel: { $ref: "#/components/schemas/Channel" }
        publishedAt: { $ref: "#/components/schemas/PublishedAt" }
        restricted: { $ref: "#/components/schemas/Restricted" }
        totals:
          type: array
          description: All-time views. They add up to the world's count.
          items:
            type: object
            required: [country, views]
            properties:
              country: { type: string, nullable: true, description: Null for views with no known country. }
              views: { $ref: "#/components/schemas/ViewCount" }
    ViewCount:
      type: integer
      format: int64
      minimum: 0
    DeviceTime:
      description: ISO 8601 with an offset. A number of epoch milliseconds is taken too.
      type: string
      format: date-time

    View:
      type: object
      required: [videoId, sessionId, watchedSec]
      description: Other members are ignored. An id may also be sent as an integer.
      properties:
        videoId: { $ref: "#/components/schemas/VideoId" }
        sessionId:
          type: string
          maxLength: 1024
          description: Stored only as a hash. With signed sessions, an HS256 JWT.
        playbackId:
          type: string
          minLength: 1
          maxLength: 1024
          description: Of a session's views of a video that name one playback, only the first can count.
        watchedSec:
          type: number
          minimum: 0
          description: The view counts from 30 s, or from 90% of `durationSec` if that is less.
        durationSec: { type: number, minimum: 0, exclusiveMinimum: true }
        country:
          type: string
          description: ISO 3166-1 alpha-2 in any case. Anything else counts for the world only.
        viewedAt: { $ref: "#/components/schemas/DeviceTime" }
    # A name of its own, since the TypeScript generator's code does not compile if a choice and its array share a schema.
    ViewInArray:
      allOf:
        - $ref: "#/components/schemas/View"
        - { type: object, properties: { videoId: { $ref: "#/components/schemas/VideoId" } } }
    Envelope:
      type: object
      required: [views]
      properties:
        sentAt: { $ref: "#/components/schemas/DeviceTime" }
        views:
          type: array
          maxItems: 1000
          items: { $ref: "#/components/schemas/View" }
    Receipt:
      type: object
      required: [accepted, ignored, rejected]
      properties:
        accepted: { type: integer, minimum: 0 }
        ignored: { type: integer, minimum: 0, description: "Watched too briefly, or sent by a known crawler." }
        rejected: { $ref: "#/components/schemas/Rejections" }
    Rejections:
      type: array
      items:
        type: object
        required: [index, code, reason]
        properties:
          index: { type: integer, minimum: 0, description: Its place in the request. }
          code: { type: string, example: too_old }
          reason: { type: string }

    TopList:
      type: object
      description: Counts exactly the views that Kafka logged before `to` and whose `viewedAt` is not before `from`.
      required: [window, country, filter, from, to, generated_at, videos]
      properties:
        window: { $ref: "#/components/schemas/Window" }
        country: { type: string, pattern: "^[A-Z]{2}$", nullable: true, description: Null for the world or a region. }
        filter: { $ref: "#/components/schemas/TopListFilter" }
        from: { type: string, format: date-time, nullable: true, description: Null for `all`. }
        to: { type: string, format: date-time }
        generated_at: { type: string, format: date-time }
        videos:
          type: array
          description: By views, descending, then by the UTF-8 bytes of `videoId`.
          maxItems: 1000
          items:
            type: object
            required: [rank, videoId, views]
            properties:
              rank: { type: integer, minimum: 1 }
              videoId: { $ref: "#/components/schemas/VideoId" }
              views: { type: integer, format: int64, minimum: 1 }
              title: { $ref: "#/components/schemas/Title" }
              url: { $ref: "#/components/schemas/Link" }
              thumbnailUrl: { $ref: "#/components/schemas/Link" }
              category: { $ref: "#/components/schemas/Category" }
              tags: { $ref: "#/components/schemas/Tags" }
              channel: { $ref: "#/components/schemas/Channel" }
              publishedAt: { $ref: "#/components/schemas/PublishedAt" }
              restricted: { $ref: "#/components/schemas/Restricted" }
    TopListFilter:
      type: object
      description: The filters that were applied. One that was sent and is missing here was dropped on the way.
      properties:
        category: { type: string, description: "As it is compared: in lower case, without padding." }
        tag: { type: string, description: As it is compared. }
        channel: { type: string }
        publishedWithin: { type: string, enum: [1d, 7d, 30d] }
        exclude: { type: string, enum: [restricted] }
        region: { type: string }
    PeriodChart:
      type: object
      description: Counts exactly the views that were watched from `from` until `until`, and that Kafka logged before `to`.
      required: [period, zone, previous, next, country, filter, from, until, to, videos]
      properties:
        period: { type: string, example: 2027-W01 }
        zone: { type: string, description: The IANA zone of its days. }
        previous: { type: string, nullable: true, description: The period before. }
        next: { type: string, nullable: true, description: The period after; null until this one has ended. }
        country: { type: string, pattern: "^[A-Z]{2}$", nullable: true, description: Null for the world or a region. }
        filter: { $ref: "#/components/schemas/TopListFilter" }
        from: { type: string, format: date-time }
        until: { type: string, format: date-time }
        to: { type: string, format: date-time }
        completeSince: { type: string, format: date-time, description: Only if views from before this time may be lacking. }
        videos:
          type: array
          maxItems: 1000
          items:
            type: object
            required: [rank, videoId, views, previousRank]
            properties:
              rank: { type: integer, minimum: 1 }
              videoId: { $ref: "#/components/schemas/VideoId" }
              views: { type: integer, format: int64, minimum: 1 }
              previousRank: { type: integer, nullable: true, description: "Its place among the 1,000 of the period before." }
              title: { $ref: "#/components/schemas/Title" }
              url: { $ref: "#/components/schemas/Link" }
              thumbnailUrl: { $ref: "#/components/schemas/Link" }
              category: { $ref: "#/components/schemas/Category" }
              tags: { $ref: "#/components/schemas/Tags" }
              channel: { $ref: "#/components/schemas/Channel" }
              publishedAt: { $ref: "#/components/schemas/PublishedAt" }
              restricted: { $ref: "#/components/schemas/Restricted" }
    Trending:
      type: object
      required: [country, filter, from, to, videos]
      properties:
        country: { type: string, pattern: "^[A-Z]{2}$", nullable: true, description: Null for the world or a region. }
        filter: { $ref: "#/components/schemas/TopListFilter" }
        from: { type: string, format: date-time, description: The start of the last hour. }
        to: { type: string, format: date-time }
        videos:
          type: array
          description: By score, descending, then by the UTF-8 bytes of `videoId`.
          maxItems: 1000
          items:
            type: object
            required: [rank, videoId, views, expected, score]
            properties:
              rank: { type: integer, minimum: 1 }
              videoId: { $ref: "#/components/schemas/VideoId" }
              views: { type: integer, format: int64, minimum: 1, description: In the last hour. }
              expected: { type: number }
              score: { type: number }
              title: { $ref: "#/components/schemas/Title" }
              url: { $ref: "#/components/schemas/Link" }
              thumbnailUrl: { $ref: "#/components/schemas/Link" }
              category: { $ref: "#/components/schemas/Category" }
              tags: { $ref: "#/components/schemas/Tags" }
              channel: { $ref: "#/components/schemas/Channel" }
              publishedAt: { $ref: "#/components/schemas/PublishedAt" }
              restricted: { $ref: "#/components/schemas/Restricted" }
    History:
      type: object
      description: It has `videoId` or `channel`.
      required: [step, country, zone, to, points]
      properties:
        videoId: { $ref: "#/components/schemas/VideoId" }
        channel: { $ref: "#/components/schemas/Channel" }
        step: { type: string, enum: [minute, hour, day] }
        country: { type: string, pattern: "^[A-Z]{2}$", nullable: true, description: Null for the world. }
        zone: { type: string, description: The IANA zone of days. }
        to: { type: string, format: date-time, description: It counts the views that Kafka logged before this. }
        points:
          type: array
          maxItems: 2000
          items:
            type: object
            required: [at, views]
            properties:
              at: { type: string, format: date-time }
              views: { type: integer, format: int64, minimum: 0, nullable: true, description: Null if they are not known. }
    ViewsByCountry:
      type: object
      description: It has `videoId` or `channel`.
      required: [window, to, countries]
      properties:
        videoId: { $ref: "#/components/schemas/VideoId" }
        channel: { $ref: "#/components/schemas/Channel" }
        window: { $ref: "#/components/schemas/Window" }
        to: { type: string, format: date-time }
        countries:
          type: array
          items:
            type: object
            required: [country, views]
            properties:
              country: { type: string, pattern: "^[A-Z]{2}$", nullable: true, description: Null for no known country. }
              views: { $ref: "#/components/schemas/ViewCount" }
    ChannelCount:
      type: object
      required: [channel, views, windows, to]
      properties:
        channel: { $ref: "#/components/schemas/Channel" }
        views: { $ref: "#/components/schemas/ViewCount" }
        windows: { $ref: "#/components/schemas/CountWindows" }
        to: { type: string, format: date-time }
    AppliedVoid:
      type: object
      required: [voidId, videoId, from, to, country, views, at, undone]
      properties:
        voidId: { type: string }
        videoId: { $ref: "#/components/schemas/VideoId" }
        from: { type: string, format: date-time, description: "With `to`, the span as widened." }
        to: { type: string, format: date-time }
        country: { type: string, nullable: true, description: Null for every country. }
        views: { $ref: "#/components/schemas/ViewCount" }
        at: { type: string, format: date-time, description: When it took effect. }
        undone: { type: boolean }
    CountWindows:
      type: object
      required: [1h, 1d, 7d, 30d]
      properties:
        1h: { $ref: "#/components/schemas/ViewCount" }
        1d: { $ref: "#/components/schemas/ViewCount" }
        7d: { $ref: "#/components/schemas/ViewCount" }
        30d: { $ref: "#/components/schemas/ViewCount" }
    Count:
      type: object
      required: [videoId, views, windows, to]
      properties:
        videoId: { $ref: "#/components/schemas/VideoId" }
        views: { $ref: "#/components/schemas/ViewCount" }
        windows: { $ref: "#/components/schemas/CountWindows" }
        to: { type: string, format: date-time, description: Every view logged before this is included. }
        title: { $ref: "#/components/schemas/Title" }
        url: { $ref: "#/components/schemas/Link" }
        thumbnailUrl: { $ref: "#/components/schemas/Link" }
        category: { $ref: "#/components/schemas/Category" }
        tags: { $ref: "#/components/schemas/Tags" }
        channel: { $ref: "#/components/schemas/Channel" }
        publishedAt: { $ref: "#/components/schemas/PublishedAt" }
        restricted: { $ref: "#/components/schemas/Restricted" }

    Status:
      type: object
      required: [now, store, counter, windows, partitions, holdUp, incidents]
      properties:
        now: { type: string, format: date-time }
        store: { type: string, enum: [up, empty, down] }
        counter: { type: string, enum: [up, down] }
        windows:
          type: array
          description: The world's list for each window, as this instance would serve it. Nulls mean that it has none.
          items:
            type: object
            required: [window, to, lagSeconds]
            properties:
              window: { $ref: "#/components/schemas/Window" }
              to: { type: string, format: date-time, nullable: true }
              lagSeconds: { type: number, minimum: 0, nullable: true }
        partitions:
          type: array
          description: Empty when no counter answers.
          items:
            type: object
            required: [partition, viewsReadTo, countedTo]
            properties:
              partition: { type: integer, minimum: 0 }
              viewsReadTo: { type: string, format: date-time, nullable: true }
              countedTo: { type: string, format: date-time, nullable: true }
        holdUp:
          type: object
          description: Null while the lists are current.
          nullable: true
          required: [stage, partition, detail]
          properties:
            stage: { type: string, enum: [clock, store, counter, reading, counting, publishing] }
            partition: { type: integer, minimum: 0, nullable: true }
            detail: { type: string, description: A sentence for a person. }
        incidents:
          type: array
          description: Wrong clocks and missing records of the last day. Each partition gives its latest of each kind.
          items:
            type: object
            required: [kind, partition, at, detail]
            properties:
              kind: { type: string, enum: [clock, views, deltas] }
              partition: { type: integer, minimum: 0 }
              at: { type: string, format: date-time }
              detail: { type: string, description: Sentences for a person. }
    NewsId:
      type: string
      pattern: "^[0-7][0-9a-f]{15}$"
    Story:
      type: object
      description: Only /v1/stories/{id} gives `articles`, the oldest 1,000, oldest first.
      required: [id, title, summary, imageUrl, topic, publishedAt, articleId, articleCount, sourceCount, source, sourceId]
      properties:
        id: { $ref: "#/components/schemas/NewsId" }
        title: { type: string }
        summary: { type: string }
        imageUrl: { type: string, nullable: true, description: "The publisher's own. /img/{articleId} serves it resized." }
        topic: { type: string }
        publishedAt: { type: string, format: date-time }
        articleId: { $ref: "#/components/schemas/NewsId" }
        articleCount: { type: integer, minimum: 0 }
        sourceCount: { type: integer, minimum: 0, description: Of publishers. }
        source: { type: string, description: "The name of the shown article's source, or of the publisher whom that credits." }
        sourceId: { $ref: "#/components/schemas/NewsId" }
        clicks: { type: integer, description: In /v1/feed/most-read. }
        reason: { type: string, enum: [followed_source, followed_topic, interest, popular, local, top], description: In /v1/feed/for-you. }
        reasonSubject: { type: string, description: "What the reason is about: a source's or a topic's name, or a country's code." }
        askedId: { $ref: "#/components/schemas/NewsId" }
        topics: { type: array, items: { type: string }, description: "Of all its sources, `topic` first." }
        related: { type: array, items: { $ref: "#/components/schemas/Story" }, description: Stories that may tell the same event. A feed lists them only here. }
        why: { type: string, description: The reason as a sentence., example: You follow Science }
        articles: { type: array, items: { $ref: "#/components/schemas/Article" } }
    Article:
      type: object
      required: [id, title, summary, url, imageUrl, source, sourceId, storyId, publishedAt]
      properties:
        id: { $ref: "#/components/schemas/NewsId" }
        title: { type: string }
        summary: { type: string }
        url: { type: string }
        imageUrl: { type: string, nullable: true }
        source: { type: string }
        sourceId: { $ref: "#/components/schemas/NewsId" }
        storyId: { $ref: "#/components/schemas/NewsId" }
        publishedAt: { type: string, format: date-time }
    Feed:
      type: object
      required: [stories, nextCursor]
      properties:
        stories: { type: array, items: { $ref: "#/components/schemas/Story" } }
        nextCursor: { type: string, nullable: true, description: Null on the last page. }
    Stories:
      type: object
      required: [stories]
      properties:
        stories: { type: array, items: { $ref: "#/components/schemas/Story" } }
    SignInRequest:
      type: object
      required: [redirectUri]
      properties:
        redirectUri: { type: string }
        askAgain: { type: boolean, description: "Have the provider ask who the reader is, even if it knows." }
    BegunSignIn:
      type: object
      required: [url, state, nonce, verifier]
      properties:
        url: { type: string }
        state: { type: string }
        nonce: { type: string }
        verifier: { type: string }
    SignInCode:
      type: object
      required: [redirectUri, code, nonce, verifier]
      properties:
        redirectUri: { type: string }
        code: { type: string }
        nonce: { type: string }
        verifier: { type: string }
    ReaderSession:
      type: object
      required: [token]
      properties:
        token: { type: string }
    PersonalFeed:
      type: object
      required: [stories, nextCursor, personal]
      properties:
        stories: { type: array, items: { $ref: "#/components/schemas/Story" } }
        nextCursor: { type: string, nullable: true, description: Null on the last page. }
        personal: { type: boolean, description: False if an outage made it the public feed. }
    MostRead:
      type: object
      required: [window, country, from, to, stories]
      properties:
        window: { $ref: "#/components/schemas/Window" }
        country: { type: string, nullable: true }
        from: { type: string, format: date-time, nullable: true }
        to: { type: string, format: date-time }
        stories: { type: array, items: { $ref: "#/components/schemas/Story" } }
    Topics:
      type: object
      required: [topics]
      properties:
        topics: { type: array, items: { $ref: "#/components/schemas/Topic" } }
    Topic:
      type: object
      required: [slug, name, sourceCount]
      properties:
        slug: { type: string, example: thoi-su }
        name: { type: string, example: Thời sự }
        sourceCount: { type: integer, minimum: 0 }
    Sources:
      type: object
      required: [sources]
      properties:
        sources: { type: array, items: { $ref: "#/components/schemas/Source" } }
    Source:
      type: object
      required: [id, name, host, topic, country]
      properties:
        id: { $ref: "#/components/schemas/NewsId" }
        name: { type: string }
        host: { type: string }
        topic: { type: string }
        country: { type: string, nullable: true }
    Follows:
      type: object
      description: A list that is left out is empty.
      properties:
        topics: { type: array, maxItems: 200, items: { type: string } }
        sources: { type: array, maxItems: 500, items: { $ref: "#/components/schemas/NewsId" } }
    Events:
      type: array
      maxItems: 100
      items: { $ref: "#/components/schemas/Event" }
    Event:
      type: object
      required: [type, storyId, sessionId]
      properties:
        type: { type: string, enum: [view, click] }
        storyId: { $ref: "#/components/schemas/NewsId" }
        sessionId: { type: string, minLength: 1, maxLength: 1024 }
        readSec: { type: number, minimum: 0 }
    EventReceipt:
      type: object
      required: [accepted, ignored, rejected]
      properties:
        accepted: { type: integer, minimum: 0 }
        ignored: { type: integer, description: Valid events that name no story. }
        rejected: { $ref: "#/components/schemas/Rejections" }
    NewSource:
      type: object
      additionalProperties: false
      required: [url]
      properties:
        url: { type: string, maxLength: 2048, description: "A feed, a sitemap or a home page." }
        name: { type: string }
        topic: { type: string }
        country: { type: string, example: VN }
        zone: { type: string, example: Asia/Ho_Chi_Minh }
        publisher: { type: string, description: Sources with the same one count once. By default it is the domain of each article. }
    AddedSource:
      type: object
      required: [id]
      properties:
        id: { $ref: "#/components/schemas/NewsId" }
    SourceHealth:
      type: object
      required: [sources, nextCursor]
      properties:
        sources: { type: array, items: { $ref: "#/components/schemas/WatchedSource" } }
        nextCursor: { type: string, nullable: true, description: Null on the last page. }
    WatchedSource:
      type: object
      required: [id, url, name, givenName, topic, topicName, country, zone, lastSuccessAt, nextFetchAt, failures, error]
      properties:
        id: { $ref: "#/components/schemas/NewsId" }
        url: { type: string }
        name: { type: string }
        givenName: { type: string, nullable: true }
        publisher: { type: string, nullable: true }
        topic: { type: string }
        topicName: { type: string }
        country: { type: string, nullable: true }
        zone: { type: string }
        lastSuccessAt: { type: string, format: date-time, nullable: true }
        nextFetchAt: { type: string, format: date-time }
        failures: { type: integer, description: In a row. }
        error: { type: string, nullable: true, description: "Why the last fetch failed, or what it left out." }
    Articles:
      type: object
      required: [articles, nextCursor]
      properties:
        articles: { type: array, items: { $ref: "#/components/schemas/Article" } }
        nextCursor: { type: string, nullable: true, description: Null on the last page. }
    Health:
      type: object
      required: [status]
      additionalProperties: true
      properties:
        status: { type: string, example: UP }
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        detail: { type: string }
        rejected: { $ref: "#/components/schemas/Rejections" }
