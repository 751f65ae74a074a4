FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
COPY rooms/package.json rooms/
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && mkdir replays

FROM node:24-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
COPY rooms/package.json rooms/
# Vite is an optional peer of Colyseus, so it would come along without `--omit=optional`.
RUN npm ci --omit=dev --omit=optional --ignore-scripts

FROM node:24-slim
WORKDIR /app
ENV NODE_ENV=production HOST=0.0.0.0 PORT=2567
# With package.json here, the rooms' imports of "colyseus-combat" resolve to dist/.
COPY --from=dependencies /app/package.json ./
COPY --from=dependencies /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/build/rooms build/rooms
COPY --from=build /app/demo/dist demo/dist
# A new volume takes the owner of the folder that it is mounted on.
COPY --from=build --chown=node:node /app/replays replays
USER node
EXPOSE 2567
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/__healthcheck`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
CMD ["node", "build/rooms/main.js"]
