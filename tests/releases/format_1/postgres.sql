CREATE TABLE turnlog_bodies (
    "position" bigint NOT NULL,
    salt bytea,
    json text COLLATE pg_catalog."C",
    erased_by bigint
);
CREATE TABLE turnlog_copies (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    source_id text NOT NULL COLLATE pg_catalog."C",
    turn_id text COLLATE pg_catalog."C",
    family_index bigint NOT NULL,
    "position" bigint NOT NULL
);
CREATE TABLE turnlog_creations (
    id text NOT NULL COLLATE pg_catalog."C",
    session_id text NOT NULL COLLATE pg_catalog."C",
    topic_id text NOT NULL COLLATE pg_catalog."C",
    directory text NOT NULL COLLATE pg_catalog."C",
    phase text NOT NULL COLLATE pg_catalog."C",
    settings bigint NOT NULL,
    failure text COLLATE pg_catalog."C",
    failed bigint
);
CREATE TABLE turnlog_events (
    "position" bigint NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    "time" bigint NOT NULL,
    source_time bigint,
    host text NOT NULL COLLATE pg_catalog."C",
    command bigint NOT NULL,
    on_behalf_of text COLLATE pg_catalog."C",
    key text COLLATE pg_catalog."C",
    digest bytea,
    hash bytea NOT NULL
);
CREATE TABLE turnlog_families (
    id text NOT NULL COLLATE pg_catalog."C",
    current_id text NOT NULL COLLATE pg_catalog."C",
    activity bigint NOT NULL,
    active_at bigint NOT NULL,
    listed bigint NOT NULL,
    archived bigint NOT NULL,
    details bigint NOT NULL,
    owner text COLLATE pg_catalog."C",
    workspace text COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_head (
    id bigint NOT NULL,
    format bigint NOT NULL,
    "position" bigint NOT NULL,
    "time" bigint NOT NULL,
    unscrubbed bigint NOT NULL
);
CREATE TABLE turnlog_inputs (
    session_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    content text COLLATE pg_catalog."C",
    seen bigint NOT NULL,
    recent text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_messages (
    segment bigint NOT NULL,
    place bigint NOT NULL,
    body bigint NOT NULL,
    role text NOT NULL COLLATE pg_catalog."C",
    "time" bigint NOT NULL
);
CREATE TABLE turnlog_segments (
    id bigint NOT NULL,
    session_id text NOT NULL COLLATE pg_catalog."C",
    parent bigint,
    base bigint NOT NULL,
    revision bigint NOT NULL,
    lead bigint,
    summary bigint
);
CREATE TABLE turnlog_sessions (
    id text NOT NULL COLLATE pg_catalog."C",
    presence text NOT NULL COLLATE pg_catalog."C",
    purged bigint NOT NULL,
    ready bigint NOT NULL,
    version bigint NOT NULL,
    root_id text NOT NULL COLLATE pg_catalog."C",
    family_id text NOT NULL COLLATE pg_catalog."C",
    parent_id text COLLATE pg_catalog."C",
    parent_turn_id text COLLATE pg_catalog."C",
    agent text COLLATE pg_catalog."C",
    owner text COLLATE pg_catalog."C",
    origin text COLLATE pg_catalog."C",
    workspace text COLLATE pg_catalog."C",
    created bigint NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    details bigint,
    heard bigint NOT NULL,
    segment bigint,
    length bigint NOT NULL,
    revision bigint NOT NULL,
    stamp bigint,
    lead bigint,
    "leading" bigint NOT NULL,
    preview bigint,
    summary bigint,
    turns bigint NOT NULL,
    span_turn_id text COLLATE pg_catalog."C",
    active_turn_id text COLLATE pg_catalog."C",
    active_start bigint,
    waiting bigint NOT NULL,
    usage text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_snapshots (
    stream text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_spans (
    segment bigint NOT NULL,
    turn_id text NOT NULL COLLATE pg_catalog."C",
    start bigint NOT NULL,
    stop bigint NOT NULL
);
CREATE TABLE turnlog_submissions (
    session_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE turnlog_summaries (
    "position" bigint NOT NULL,
    session_id text NOT NULL COLLATE pg_catalog."C",
    turn_id text NOT NULL COLLATE pg_catalog."C",
    covers bigint NOT NULL,
    during bigint NOT NULL,
    beneath bigint
);
CREATE TABLE turnlog_thoughts (
    session_id text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    body bigint NOT NULL,
    toolset text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL
);
CREATE TABLE turnlog_turns (
    session_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    input bigint NOT NULL,
    message_id text COLLATE pg_catalog."C",
    number bigint,
    previous_id text COLLATE pg_catalog."C",
    next_id text COLLATE pg_catalog."C",
    inferred bigint NOT NULL,
    usage bigint,
    totals text COLLATE pg_catalog."C",
    started_at bigint NOT NULL,
    ended_at bigint
);
CREATE TABLE turnlog_unfinished (
    session_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    item_id text NOT NULL COLLATE pg_catalog."C",
    shadowed bigint NOT NULL,
    host text COLLATE pg_catalog."C",
    turn_id text COLLATE pg_catalog."C",
    place bigint,
    "position" bigint NOT NULL
);
CREATE TABLE turnlog_workspaces (
    directory text NOT NULL COLLATE pg_catalog."C",
    merged_into text COLLATE pg_catalog."C",
    removed bigint NOT NULL
);
INSERT INTO turnlog_bodies VALUES (1, '\xb7238b4c6f060a4572b2404efc685b2c', '{"title":"Lisbon","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (2, '\x068181bf4844b687fc3b88255c4b3546', '{"role":"system","content":"Be brief."}', NULL);
INSERT INTO turnlog_bodies VALUES (3, '\x874dd325b5763aab2c23ad58da0161de', '{"role":"user","content":"Plan a weekend"}', NULL);
INSERT INTO turnlog_bodies VALUES (4, '\xdc6bf08fd4be20da0ba3bc0481cbe2ac', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (5, '\x19863733bf68d4205f5233274d354be4', '{"role":"user","content":"Find a hotel"}', NULL);
INSERT INTO turnlog_bodies VALUES (6, '\x54929c559b70f4ffd92bb6cfa2e88496', '"Near the river"', NULL);
INSERT INTO turnlog_bodies VALUES (9, '\x24993be73419f599693cf047722141cd', '"NUL \u0000, lone \uD800, 😀, ''quoted''"', NULL);
INSERT INTO turnlog_bodies VALUES (10, '\x1d26a7bb1f37672aab9bc9a14d28e243', '{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"look_up","arguments":"{}"}},{"id":"c2","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (11, '\xd6e752dfb3cfb209606feac94ad51e65', '{"role":"tool","tool_call_id":"c1","content":"done"}', NULL);
INSERT INTO turnlog_bodies VALUES (12, '\xb6070f04962f3b568ad33e75347e775f', '{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}', NULL);
INSERT INTO turnlog_bodies VALUES (13, '\x625ac10e9d377218a90a130c2a122832', '{"role":"user","content":"And food?"}', NULL);
INSERT INTO turnlog_bodies VALUES (14, '\x73103550cdcebc1b77d2c3b00251c845', '{"role":"user","content":"Never mind"}', NULL);
INSERT INTO turnlog_bodies VALUES (18, '\x2991a85b4e9f360b9132add02aebb999', '{"tokens":12,"model":"small"}', NULL);
INSERT INTO turnlog_bodies VALUES (23, '\xac858dd7227d86c3acb4857b145d7f1b', '{"role":"user","content":"A weekend was planned."}', NULL);
INSERT INTO turnlog_bodies VALUES (24, '\x730c4c8f2cf1df6fe08e05db51c40b2b', '{"title":"Lisbon in May","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (27, '\x9d2132f87bb0a7b65f1eacf6e8a6654a', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (28, '\x398db02973365ef0ac948d70f64c8390', '{"role":"user","content":"0?"}', NULL);
INSERT INTO turnlog_bodies VALUES (29, '\x3e62a1c2178162c79c0951bcab2d82b5', '{"role":"assistant","content":"0."}', NULL);
INSERT INTO turnlog_bodies VALUES (30, '\xd7efa22faecac66bdf79f7795afd17ac', '{"role":"user","content":"1?"}', NULL);
INSERT INTO turnlog_bodies VALUES (31, '\x1479b7c65fcc7812b9dc3f25220c3283', '{"role":"assistant","content":"1."}', NULL);
INSERT INTO turnlog_bodies VALUES (32, '\x8258ba066e8d799d2ea4bef45479558b', '{"role":"user","content":"2?"}', NULL);
INSERT INTO turnlog_bodies VALUES (33, '\xc1ba5db79ef0fced420cc7429921b5af', '{"role":"assistant","content":"2."}', NULL);
INSERT INTO turnlog_bodies VALUES (34, '\x4f810c7d36f190f9b8f58297a7221ded', '{"role":"user","content":"3?"}', NULL);
INSERT INTO turnlog_bodies VALUES (35, '\x2d6972900ed36b4aa27a79968edc169d', '{"role":"assistant","content":"3."}', NULL);
INSERT INTO turnlog_bodies VALUES (36, '\x77cf072a359eb187303728935322e580', '{"role":"user","content":"4?"}', NULL);
INSERT INTO turnlog_bodies VALUES (37, '\xb9666725dc86afe78bcdb01351fe0320', '{"role":"assistant","content":"4."}', NULL);
INSERT INTO turnlog_bodies VALUES (38, '\xcee5d54f8e39d98bf9f48043c1d5d626', '{"role":"user","content":"5?"}', NULL);
INSERT INTO turnlog_bodies VALUES (39, '\x2c2824a219f1735007195f38698f0235', '{"role":"assistant","content":"5."}', NULL);
INSERT INTO turnlog_bodies VALUES (40, '\xaffce96d29518b5bbed9e391948c85d3', '{"role":"user","content":"6?"}', NULL);
INSERT INTO turnlog_bodies VALUES (41, '\xc16bc8a569a629fcd432a6226f434652', '{"role":"assistant","content":"6."}', NULL);
INSERT INTO turnlog_bodies VALUES (42, '\xf41639f26fde6de21ad4c59c5d17bde7', '{"role":"user","content":"7?"}', NULL);
INSERT INTO turnlog_bodies VALUES (43, '\x7154ae98da02bcb0d550c908d82dfc28', '{"role":"assistant","content":"7."}', NULL);
INSERT INTO turnlog_bodies VALUES (44, '\xc585ac997d9668cdc4cb814dcef3a98e', '{"role":"user","content":"8?"}', NULL);
INSERT INTO turnlog_bodies VALUES (45, '\x9f996e1037fee19b8813755e017072f8', '{"role":"assistant","content":"8."}', NULL);
INSERT INTO turnlog_bodies VALUES (46, '\xb6e6b54a892155257e24b7bbdda63034', '{"role":"user","content":"9?"}', NULL);
INSERT INTO turnlog_bodies VALUES (47, '\xd3674ad54696bb5e892de9859077ce96', '{"role":"assistant","content":"9."}', NULL);
INSERT INTO turnlog_bodies VALUES (48, '\x6c76e8db096ceb65db0ba4f25a50f534', '{"role":"user","content":"10?"}', NULL);
INSERT INTO turnlog_bodies VALUES (49, '\x94688f1cdc28c2b39ceef646d47ee1e0', '{"role":"assistant","content":"10."}', NULL);
INSERT INTO turnlog_bodies VALUES (50, '\x12f98a84e0393ee197715f493d2323b9', '{"role":"user","content":"11?"}', NULL);
INSERT INTO turnlog_bodies VALUES (51, '\xbb9a516cddd75749e3b080b56fec62c6', '{"role":"assistant","content":"11."}', NULL);
INSERT INTO turnlog_bodies VALUES (52, '\xac9e92caf07b6f7659211c11dcd17756', '{"role":"user","content":"12?"}', NULL);
INSERT INTO turnlog_bodies VALUES (53, '\xf9dc9e33907bf132e2c6446de39e14d6', '{"role":"assistant","content":"12."}', NULL);
INSERT INTO turnlog_bodies VALUES (54, '\x7a286f62313ff190c22ec23c5d7a80f2', '{"role":"user","content":"13?"}', NULL);
INSERT INTO turnlog_bodies VALUES (55, '\xc6e67e56793220396e4d8475f099069d', '{"role":"assistant","content":"13."}', NULL);
INSERT INTO turnlog_bodies VALUES (56, '\x788811ec143d297f15ce9e1a6fe60f2a', '{"role":"user","content":"14?"}', NULL);
INSERT INTO turnlog_bodies VALUES (57, '\xe6ec784a976a1211fbf6c85101129619', '{"role":"assistant","content":"14."}', NULL);
INSERT INTO turnlog_bodies VALUES (58, '\xa278646b057eac61fc49e9eb55f7b4a6', '{"role":"user","content":"15?"}', NULL);
INSERT INTO turnlog_bodies VALUES (59, '\x4343bca1130d7acefcd110be4b0600cc', '{"role":"assistant","content":"15."}', NULL);
INSERT INTO turnlog_bodies VALUES (60, '\xa8a4fd277960d63b5635655a442c8ea7', '{"role":"user","content":"16?"}', NULL);
INSERT INTO turnlog_bodies VALUES (61, '\x4b807cbdb92356050d8ea542572f326d', '{"role":"assistant","content":"16."}', NULL);
INSERT INTO turnlog_bodies VALUES (68, '\xa510057fb0ce934826636a22521eaff3', '{"digest":"61a0f47a2711d4432374eb60ee12387e41dd633d933bd3a10ed52366ff719b54"}', NULL);
INSERT INTO turnlog_bodies VALUES (69, '\x330d47dd405be0e2f67fd068c26b4bd5', '{"role":"user","content":"And wine?"}', NULL);
INSERT INTO turnlog_bodies VALUES (71, '\xf50533a4570c74a96ce759b3b083928f', '{"role":"user","content":"Later"}', NULL);
INSERT INTO turnlog_bodies VALUES (74, '\x35cb9a7dde746b0371ac87a4fb69a02c', '{"digest":"b116a6f37bde96d9d35e0a4d2d3b6da68bf731ae11f11d04b2d66d1dd1a1dd63"}', NULL);
INSERT INTO turnlog_bodies VALUES (78, '\x51a8bd26ca1593e9326b9ff61d2a8d3a', '{"digest":"1b92e83b4dbfa31f76478d307c2903d8a574e67d636792e0b0cff449ba19538e"}', NULL);
INSERT INTO turnlog_bodies VALUES (79, '\xf87e3515b6035fb7b0f05ba0b87c355b', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (80, '\xad9ff3947840a459e3477fb46474e5c5', '{"role":"system","content":"Old"}', NULL);
INSERT INTO turnlog_bodies VALUES (81, '\xb86c7f33cbc084aaa2d2915ac6d76e17', '{"role":"user","content":"a"}', NULL);
INSERT INTO turnlog_bodies VALUES (82, '\xaaaeb562f819361d960a9fe72b73e786', '{"role":"assistant","content":"b"}', NULL);
INSERT INTO turnlog_bodies VALUES (83, '\x0c41aee70d6837c7999525aa31f84abc', '"68023bf167fa9492a41d97a78275eddfcd4bd1b5b9d1ad18b08bd039efe427d1"', NULL);
INSERT INTO turnlog_bodies VALUES (85, '\x5b20223b1a0d91a3fd1914d9f6784657', '{"role":"system","content":"New"}', NULL);
INSERT INTO turnlog_bodies VALUES (86, '\x525bd453a4839aeb5d96aedc473d2ec4', '{"role":"user","content":"c"}', NULL);
INSERT INTO turnlog_bodies VALUES (89, '\xf8c3241cfbf646d871ddf45f56ccdde2', '{"digest":"ce00a793cca3e7af20d4e0dde244e40cb025942d838e10c158cdb257881f6ba1"}', NULL);
INSERT INTO turnlog_bodies VALUES (90, '\xad876d50730d83eb18a121712a1e4e9c', '{"role":"user","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (93, '\xcc6a12cde5db7dbea4f3d2d7c8548cfb', '{"digest":"e017321dd4ec2b5e24c9f9dd84ba513f3fb9bc73e85077b46b7fad0bd38e9de0"}', NULL);
INSERT INTO turnlog_bodies VALUES (94, '\xb9815983819ca1bd87af76b8b4d1e5a9', '{"role":"user","content":"undecided"}', NULL);
INSERT INTO turnlog_bodies VALUES (103, '\xedbeab6d5349ebbaa8f5fc144231de82', '{"title":"New","settings":{"model":"small"}}', NULL);
INSERT INTO turnlog_bodies VALUES (104, '\x809841b46ba91f607c6099a950904d5a', '{"title":"New","metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (108, '\x648d641f818542f8ace151a789e1472d', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (109, '\xc685151a2b7f46eed366c9c3a5c3f40c', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (112, '\x8a1a648d8462fced4e4bd3dfe44a9933', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (114, '\x15ff11480754b516ffc42ed2a4933768', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (118, '\x13fb432324ace993d107a1460e8d8c6a', '{"role":"user","content":"shared"}', NULL);
INSERT INTO turnlog_bodies VALUES (119, '\x9169e700535e570ebc14ab1b46ce1119', '{"role":"assistant","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (117, NULL, NULL, 125);
INSERT INTO turnlog_bodies VALUES (120, NULL, NULL, 125);
INSERT INTO turnlog_copies VALUES ('branch', 'branch', 'trip', 't1', 1, 63);
INSERT INTO turnlog_copies VALUES ('retry', 'retry', 'trip', 't2', 2, 68);
INSERT INTO turnlog_copies VALUES ('abandoned', 'retry', 'trip', 't1', 3, 74);
INSERT INTO turnlog_copies VALUES ('draft', 'retry', 'trip', 't2', 4, 78);
INSERT INTO turnlog_copies VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovery', 'saved', NULL, 1, 89);
INSERT INTO turnlog_copies VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery', 'saved', NULL, 1, 93);
INSERT INTO turnlog_copies VALUES ('survivor', 'branch', 'forgotten', 't1', 1, 122);
INSERT INTO turnlog_creations VALUES ('ready', 'session-02df7bc0d2e2061c04de', 'topic-ddc89f70c38df22b7b77', '/merged', 'ready', 103, NULL, NULL);
INSERT INTO turnlog_creations VALUES ('unfinished', 'session-b42f256d4c59dc7195d6', 'topic-9eba20681b3d117f5f82', '/', 'starting', 108, NULL, NULL);
INSERT INTO turnlog_creations VALUES ('failed', 'session-82202b01f25484b4eee5', 'topic-026597f99f76b39b3262', '/removed', 'failed', 112, 'workspace_removed', 113);
INSERT INTO turnlog_creations VALUES ('dismissed', 'session-bfae5d5745d83f666d4a', 'topic-5b4b325c850f8513b895', '/removed', 'failed', 114, 'workspace_removed', 115);
INSERT INTO turnlog_events VALUES (1, 'session:trip', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1"}', 1798184892464595, NULL, '14be20b6b1253c16a7', 2, NULL, NULL, '\x48cfd83e1f9995f374075938b0786cfffdb47f3320038814ca252c28d18e7045', '\xfd5ea70d87eef61a4f82c5d7fc3d72fdc6fb127ecc50ff362cb917c898b8683b');
INSERT INTO turnlog_events VALUES (2, 'session:trip', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system"}', 1798184892473239, NULL, '14be20b6b1253c16a7', 3, NULL, '["trip","first"]', '\xfc1905351d12df1083a7a38037010a7fd296748c4a5b70621daa01dc09322201', '\x366d1dc1e777e4a200f55d3066706d5e679a67892c0b0474f7a841ff4b64d415');
INSERT INTO turnlog_events VALUES (3, 'session:trip', 3, 'RootTurnAdmitted/1', '{"index":1,"revision":2,"role":"user","turn_id":"t1","number":1,"host":"14be20b6b1253c16a7","message_id":"m1"}', 1798184892479180, NULL, '14be20b6b1253c16a7', 4, 'u1', NULL, '\xcf4a1ba3ace403e71f5910b8650de12390f697af6205faeeb8982abcdad602d9', '\xb2981aa9247852b8d8c55aae7ad02a84ad12b07a291460cffccc62863433040f');
INSERT INTO turnlog_events VALUES (4, 'session:scout', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1","parent_id":"trip","parent_turn_id":"t1","agent":"scout"}', 1798184892487579, NULL, '14be20b6b1253c16a7', 5, NULL, NULL, '\x2b3c822f328d68f4d423de3b1cc40e089af29b37826768a80c538e27a7885fdf', '\x678b107b6cce4ecbea73dc8ccb1ef49ceb89c9129059baa93de9bcefa9b40582');
INSERT INTO turnlog_events VALUES (5, 'session:scout', 2, 'ChildTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"14be20b6b1253c16a7"}', 1798184892491540, NULL, '14be20b6b1253c16a7', 6, NULL, NULL, '\xfe896d31eac3dd36494ed1fff5446b3ac3f3eca8011a73ebbb198bc921704bb5', '\x456f05f77da1af40b7e27fda81ea10b89fe08fcc0a142a4c18ba3ec7ce15c736');
INSERT INTO turnlog_events VALUES (6, 'root:trip', 1, 'ThoughtAppended/1', '{"session_id":"scout","agent":"scout","toolset":"cfg:0","number":1}', 1798184892496205, NULL, '14be20b6b1253c16a7', 7, NULL, NULL, '\xd4877861b604157edfbcbb23a86aeb221b35933643d2d8bdc85ebd058522e78a', '\xca067527ab4bf39ddd1fa28a93a9569ada1fc348301535518c1dbcd2b3147fe0');
INSERT INTO turnlog_events VALUES (7, 'session:scout', 3, 'TurnEnded/1', '{"turn_id":"t1","status":"completed"}', 1798184892499648, NULL, '14be20b6b1253c16a7', 8, NULL, NULL, NULL, '\x056a919b4687eba2e8903312f9417c05d5ef7423c70db5b1f84feecc64c6ad5c');
INSERT INTO turnlog_events VALUES (8, 'session:unstored', 1, 'SessionBound/1', '{"root_id":"trip","family_id":"trip"}', 1798184892503401, NULL, '14be20b6b1253c16a7', 9, NULL, NULL, NULL, '\x865510d97cddb900c1683de8f60538b511c7627e2b1ccd5b000892033c8e8512');
INSERT INTO turnlog_events VALUES (9, 'root:trip', 2, 'ThoughtAppended/1', '{"session_id":"unstored","agent":"scout","toolset":"extra:0","number":1}', 1798184892503401, NULL, '14be20b6b1253c16a7', 9, NULL, NULL, '\x47d861fc7c589587b338817e6e9d29682edccf908e3b22a2a5c09f7884e29eca', '\x8947da0301fd0d01c6cf90db159a9bf2d3c1ddfdad270a8326887a72fc6f5813');
INSERT INTO turnlog_events VALUES (10, 'session:trip', 4, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"t1","calls":["c1","c2"]}', 1798184892507085, NULL, '14be20b6b1253c16a7', 10, NULL, NULL, '\x9ab26c10b29d38ad2fcef48d408adf7b996bf5115da9061183ab2cc4b8875eee', '\xdcada2c592658a48decc9cab4905cef04c599047ad006c035d106c20baf99ca0');
INSERT INTO turnlog_events VALUES (11, 'session:trip', 5, 'MessageAppended/1', '{"index":3,"revision":3,"role":"tool","turn_id":"t1","answers":["c1"]}', 1798184892507085, NULL, '14be20b6b1253c16a7', 10, NULL, NULL, '\xb19d103deb33f1224325fea6eb6d986510f16eb940e22f61b61c856c3c0a36d4', '\xf6f7489b5ca43383411624164a50f2c24e44f07a2ba1721f9f65873e32b203e9');
INSERT INTO turnlog_events VALUES (12, 'session:trip', 6, 'MessageAppended/1', '{"index":4,"revision":3,"role":"other","turn_id":"t1"}', 1798184892507085, NULL, '14be20b6b1253c16a7', 10, NULL, NULL, '\xdc8028d028b762bfb98d8e7956c6e543a91a2764ef10a4093ac3db99887b7d14', '\xc47aa3533a610e9f7d4b4445c37dd2ae5dacfba5944a454db104ded54357a318');
INSERT INTO turnlog_events VALUES (13, 'session:trip', 7, 'TurnQueued/1', '{"turn_id":"t2"}', 1798184892511662, NULL, '14be20b6b1253c16a7', 11, NULL, NULL, '\xf429479afacfce2ce80fe6d42221144fe8630351ced410183f20ce4c806fcb0a', '\x0a2d37340895e0a6daa02de584ef73e5d1b4ba33b03a276355e3ab033f0a966e');
INSERT INTO turnlog_events VALUES (14, 'session:trip', 8, 'TurnQueued/1', '{"turn_id":"t3"}', 1798184892514587, NULL, '14be20b6b1253c16a7', 12, NULL, NULL, '\x94ac491a2cbfa5b32899ae5d689904014cacc4bc8e1bd7ee01894961fa008ed7', '\x795011a500edddcde84e5b8b48b2009bfcccfc6e16644308328d703c43f39d32');
INSERT INTO turnlog_events VALUES (15, 'session:trip', 9, 'TurnRetracted/1', '{"turn_id":"t3"}', 1798184892517492, NULL, '14be20b6b1253c16a7', 13, NULL, NULL, NULL, '\xc49f788bccc8c412034c105d4777e11a8ab65a4eb40edc7a9b69213cc7992944');
INSERT INTO turnlog_events VALUES (16, 'session:trip', 10, 'TurnPaused/1', '{"turn_id":"t1"}', 1798184892520018, NULL, '14be20b6b1253c16a7', 14, NULL, NULL, NULL, '\x7d25525474f02b265eaaa82a9780d874d5fb352d4fdf800ffaddeb46f0479fea');
INSERT INTO turnlog_events VALUES (17, 'session:trip', 11, 'TurnResumed/1', '{"turn_id":"t1","host":"14be20b6b1253c16a7"}', 1798184892527273, NULL, '14be20b6b1253c16a7', 15, NULL, NULL, NULL, '\xfa9e44f21448fc4b345dbfe15282d7a771266174f97431b27d4f85816daca08b');
INSERT INTO turnlog_events VALUES (18, 'session:trip', 12, 'UsageRecorded/1', '{"turn_id":"t1","totals":{"tokens":12}}', 1798184892535241, NULL, '14be20b6b1253c16a7', 16, NULL, NULL, '\xd5e49781abb219c376666cc86f94e38230c412e21b046c9d0d543cc1ec1fc660', '\x5f31133c442dbd5c40b225041f9c03ea98e3aa1e678eab766591c6a9ebd4ffc5');
INSERT INTO turnlog_events VALUES (19, 'session:trip', 13, 'TurnEnded/1', '{"turn_id":"t1","status":"failed","next_turn_id":"t2"}', 1798184892535241, NULL, '14be20b6b1253c16a7', 16, NULL, NULL, NULL, '\xfc3943212455c27e609f99c4804949303a85a37179101745916f6c2217bfbc09');
INSERT INTO turnlog_events VALUES (20, 'session:trip', 14, 'RootTurnAdmitted/1', '{"index":5,"revision":4,"role":"user","turn_id":"t2","shared":13,"number":2,"previous_id":"t1","host":"14be20b6b1253c16a7","dequeued":true}', 1798184892535241, NULL, '14be20b6b1253c16a7', 16, NULL, NULL, NULL, '\xa85385da08bdfc4f1fb23faf2b066cff0e70dedb1633c13ca9b4c93ec713baf7');
INSERT INTO turnlog_events VALUES (21, 'session:trip', 15, 'CallDismissed/1', '{"call_id":"c2"}', 1798184892542833, NULL, '14be20b6b1253c16a7', 17, NULL, NULL, NULL, '\x5a4cd16cd319a20bc5a146d82100434c5cfcbd90653efb43f1c038f9c6bd0bae');
INSERT INTO turnlog_events VALUES (22, 'session:trip', 16, 'TurnEnded/1', '{"turn_id":"t2","status":"completed"}', 1798184892546872, NULL, '14be20b6b1253c16a7', 18, NULL, NULL, NULL, '\x910c7ff1620c8340b44e8391ea1aec2a3b37952b225484905eabefc86f4f131b');
INSERT INTO turnlog_events VALUES (23, 'session:trip', 17, 'TranscriptCompacted/1', '{"turn_id":"t1","covers":5}', 1798184892555129, NULL, '14be20b6b1253c16a7', 19, NULL, NULL, '\xbc93e34ca3fcb6f44506a81d76c0615d2a1caf7ff9c14df4cd748e47da5b6385', '\xe0ac77960e503f7209c27ad0951b3ca0b78da19c3cbd8d6c6f81a2c8d12782bd');
INSERT INTO turnlog_events VALUES (24, 'session:trip', 18, 'SessionUpdated/1', '{}', 1798184892567006, NULL, '14be20b6b1253c16a7', 20, NULL, NULL, '\x0b17a8ac7681978a2e70af15b049d94c16e29d932e536c704deb5d6049657029', '\xf65d28db4df49e2e9395cf23afc9e9c8b2ed74df3105d947643f30b77180fb8e');
INSERT INTO turnlog_events VALUES (25, 'root:trip', 3, 'FamilyArchived/1', '{}', 1798184892575052, NULL, '14be20b6b1253c16a7', 21, NULL, NULL, NULL, '\xf3372fcbed5a3f845a0dcefc8406ec969c71256497cdfea9c9c546af6b1ca027');
INSERT INTO turnlog_events VALUES (26, 'root:trip', 4, 'FamilyRestored/1', '{}', 1798184892579570, NULL, '14be20b6b1253c16a7', 22, NULL, NULL, NULL, '\x3ec32f5260b544aad22749b34a48fe743de1293fb210e357c65b7c28070f319d');
INSERT INTO turnlog_events VALUES (27, 'session:long', 1, 'SessionCreated/1', '{"root_id":"long","family_id":"long","origin":"import"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 23, NULL, NULL, '\xeed6d7345a328cc8ea54eaf803178d06a749e80901d471612052d3f8e59393ad', '\xd60aefe2f92c74bebaf3763577822683042777a77595a9cea3ae27587d4331fc');
INSERT INTO turnlog_events VALUES (28, 'session:long', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"turn-57c6c75fd2a6f27b77dd","number":1}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x012d61cce3e91ce7b5b125d4f8d95232136af6864c6897f4992869c01a23926c', '\xda4e7f2902b87f799d55a21659264dd1af5940b93745870d6ed3d5e2e7f6fd1a');
INSERT INTO turnlog_events VALUES (29, 'session:long', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"turn-57c6c75fd2a6f27b77dd"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\xedfb3d279a3ca95e6525d9d67a6786a0421734c78e30c10748e2411b01684e03', '\xb7af4d7bc21dd56ce7a2fc8e5a316a6b43c79b17ff3822baadf0bc040b1c9bca');
INSERT INTO turnlog_events VALUES (30, 'session:long', 4, 'TurnInferred/1', '{"index":2,"revision":1,"role":"user","turn_id":"turn-f8a52d688f32ce97392a","number":2,"previous_id":"turn-57c6c75fd2a6f27b77dd"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x2c2ea4dd3a26f12151e969ff0e81d79ce4f81b0e2a873a05615c76d2555225b3', '\x87a1a291bf2a33b55eebeba15b826fcd18772103a75f70f23ae0d53373c0610e');
INSERT INTO turnlog_events VALUES (31, 'session:long', 5, 'MessageAppended/1', '{"index":3,"revision":1,"role":"assistant","turn_id":"turn-f8a52d688f32ce97392a"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x6b2bc7949fc3ee9a39951e2bfbe5baab2f5fbe6c9befab625daff6ba0a5d0bcd', '\xcf405d824f7ba7fe480f2bd65c25b27463e4816aae7b08226482f6d2df02f66c');
INSERT INTO turnlog_events VALUES (32, 'session:long', 6, 'TurnInferred/1', '{"index":4,"revision":1,"role":"user","turn_id":"turn-9bcb65155c96230ee255","number":3,"previous_id":"turn-f8a52d688f32ce97392a"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x5c35843e05bb67fa9ef835571fa9860853a047c68fcee8ba62e23919b205fe5c', '\xd5505b4f96c58553e92699eb40a0bc123a038d4640b37a69a0e048930842f384');
INSERT INTO turnlog_events VALUES (33, 'session:long', 7, 'MessageAppended/1', '{"index":5,"revision":1,"role":"assistant","turn_id":"turn-9bcb65155c96230ee255"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x4a5758819cc5d2852fa793c5ea1d7cb5e38d90eb03dfb6728d97adc39154dce5', '\xa606c88011a8f4da2ede84b77295730b0e40575da3811c20f48001eec1f37ede');
INSERT INTO turnlog_events VALUES (34, 'session:long', 8, 'TurnInferred/1', '{"index":6,"revision":1,"role":"user","turn_id":"turn-20d1e1d6c7bde042e1b5","number":4,"previous_id":"turn-9bcb65155c96230ee255"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\xc8e161fe2e9d842fabd61e96de6db093deca7948f180f8ebabf91a41aab87bcb', '\x49f912bf5816b598f6e61ada0920bd02e62d8dbfe52552775196272f1e6ab32b');
INSERT INTO turnlog_events VALUES (35, 'session:long', 9, 'MessageAppended/1', '{"index":7,"revision":1,"role":"assistant","turn_id":"turn-20d1e1d6c7bde042e1b5"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\xeeea6d0467b6724d9b695acb13547f46e62028e8ef8e19cf868cf4dc846f1a98', '\x6bfe3d985dd514e97d78e9a578c2cc6b7d974511df8de721259589ae604f88b5');
INSERT INTO turnlog_events VALUES (36, 'session:long', 10, 'TurnInferred/1', '{"index":8,"revision":1,"role":"user","turn_id":"turn-71498a1bf6f1c9d7d63b","number":5,"previous_id":"turn-20d1e1d6c7bde042e1b5"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x63e20bda107e40021c34642a4da5429909aa451ba9c7e61940a1b5881dff6bc4', '\xc99e7ca44cbc4ed8ecf761a3b7fa386e4f1b94fb83f169a16d5dc08a402b921c');
INSERT INTO turnlog_events VALUES (37, 'session:long', 11, 'MessageAppended/1', '{"index":9,"revision":1,"role":"assistant","turn_id":"turn-71498a1bf6f1c9d7d63b"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x86e5d0da909b2b8f6ad0cac89c2a0fa20a6ef47adbd6864c4ea79b094a4dc5b1', '\x2e191ff2959f1aeb01482d8e9919ff2826eaebbca4f850fc28a9be7af9dda71f');
INSERT INTO turnlog_events VALUES (38, 'session:long', 12, 'TurnInferred/1', '{"index":10,"revision":1,"role":"user","turn_id":"turn-d550af86c27b2493f93e","number":6,"previous_id":"turn-71498a1bf6f1c9d7d63b"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x8611485ac754535c8f6b438de7c22a7deac96f269bab8e5155d9370ee1568e04', '\xebfb002602a88fb337e25a39088dde864f3c199c81feb154fbe2c68e31f28cbe');
INSERT INTO turnlog_events VALUES (39, 'session:long', 13, 'MessageAppended/1', '{"index":11,"revision":1,"role":"assistant","turn_id":"turn-d550af86c27b2493f93e"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\xebe380b65dadf0925f5004bd530c45547f69f7003d569dfa36782b0d2626c156', '\x711e166a482aa774f4f8a20e97c06e2aad4310e43949c1cf51e8db734107de8b');
INSERT INTO turnlog_events VALUES (40, 'session:long', 14, 'TurnInferred/1', '{"index":12,"revision":1,"role":"user","turn_id":"turn-188aa72a996f80b3cda6","number":7,"previous_id":"turn-d550af86c27b2493f93e"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x26f8d9d9769338575133949b6b15cd5d8b021326ef912435ea1567d66a971e80', '\x85fc6da79d2533a17ec53b5de12ab5a1781b04958888ba8b4f2c7065bc250c86');
INSERT INTO turnlog_events VALUES (41, 'session:long', 15, 'MessageAppended/1', '{"index":13,"revision":1,"role":"assistant","turn_id":"turn-188aa72a996f80b3cda6"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x827d8498463c10d9cf64413d79fa5ed9da85a6a2901eac7db4c07500caf95065', '\xa34d5ded35c4e10d3fd4332371d486cb143d6a8689c083e094c02a35a76b1e77');
INSERT INTO turnlog_events VALUES (42, 'session:long', 16, 'TurnInferred/1', '{"index":14,"revision":1,"role":"user","turn_id":"turn-facb4ec7b7635ecbe7a2","number":8,"previous_id":"turn-188aa72a996f80b3cda6"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x898391c2eec64b7061fcd92c6b89277960a3a8a43471f5d8cb94161ff8bebc35', '\xf6015e8a8196c73d1a096df0d825c4d88b46a04419ba39e0eb7664d3274a312c');
INSERT INTO turnlog_events VALUES (43, 'session:long', 17, 'MessageAppended/1', '{"index":15,"revision":1,"role":"assistant","turn_id":"turn-facb4ec7b7635ecbe7a2"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x9ad4056319283a125278794a990fcb22cd2fa713520c06ef7f992ce2ae10c22a', '\x93e07b2b41e5dffefbb58a7e41a9fba8926b187de49b67d8a346d4b7ecafc136');
INSERT INTO turnlog_events VALUES (44, 'session:long', 18, 'TurnInferred/1', '{"index":16,"revision":1,"role":"user","turn_id":"turn-5be3747eaedada774fca","number":9,"previous_id":"turn-facb4ec7b7635ecbe7a2"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x2945077fb69761a98722527931e4ea7b44a9a2ec41eedb19fc7718c3f8db099e', '\xc991e724ccff156e220338dcb82c14a78c55458907e62d44e99edadb178a022f');
INSERT INTO turnlog_events VALUES (45, 'session:long', 19, 'MessageAppended/1', '{"index":17,"revision":1,"role":"assistant","turn_id":"turn-5be3747eaedada774fca"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\xbcdd4130a9b0d61cd4104e108eda53c681cf205f4dde6d83d550b375a4b2ff8f', '\x47b3b8856790f3be8fb2353fa23ff2dbeac4da6c42440714fa379673eb3d1289');
INSERT INTO turnlog_events VALUES (46, 'session:long', 20, 'TurnInferred/1', '{"index":18,"revision":1,"role":"user","turn_id":"turn-e636ad1f61cc5ae8cd7c","number":10,"previous_id":"turn-5be3747eaedada774fca"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\xd552f1b10b9caa05ce7c21ad5070ae86a08a5c8860b6ff0f14ba0bb7226f0a78', '\x0e4e0380b2c19660e3a51fc9297c41a7e2022cb497ee9cd3013505d88c5a6593');
INSERT INTO turnlog_events VALUES (47, 'session:long', 21, 'MessageAppended/1', '{"index":19,"revision":1,"role":"assistant","turn_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\xd80ab8320113e1b23bcde4a9d162b29f05b07ee91ad4a36459014c49b0537117', '\xc6e21fd4f03bf2a785f2fb3c9d4835897c24bb7b9b600a7319aaadb95c91efc1');
INSERT INTO turnlog_events VALUES (48, 'session:long', 22, 'TurnInferred/1', '{"index":20,"revision":1,"role":"user","turn_id":"turn-ee8bcb592d60dc4ff876","number":11,"previous_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x08b87d3f9b7a61849506994ff31643700b7b47a399da7fed58cb08ee656c5800', '\x4c3c27e4071cca26fe439b590fdda59d12736dbd77517ac4df847abddcf789b3');
INSERT INTO turnlog_events VALUES (49, 'session:long', 23, 'MessageAppended/1', '{"index":21,"revision":1,"role":"assistant","turn_id":"turn-ee8bcb592d60dc4ff876"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x3c400e6a57470e6001bd4726d4804f4e0f4a52f362ed0d063717bc18f3cbe8d5', '\xa5beb78f47cdb2dc464fc736ba843e06061a2a96d6b6a9ca361fa73f0cef8a1d');
INSERT INTO turnlog_events VALUES (50, 'session:long', 24, 'TurnInferred/1', '{"index":22,"revision":1,"role":"user","turn_id":"turn-8c62edbdeed9d3be639a","number":12,"previous_id":"turn-ee8bcb592d60dc4ff876"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x2c8bfaf0280ec06270545706515fee1bb97dcef06413752997a450bb9ddf6a98', '\xc88e54fc1ba8580e5136d2dc13beb769ab3274ab785ec86b2766b8ae23552dfb');
INSERT INTO turnlog_events VALUES (51, 'session:long', 25, 'MessageAppended/1', '{"index":23,"revision":1,"role":"assistant","turn_id":"turn-8c62edbdeed9d3be639a"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x2d238bdebcf8a81cc1b2a47dc30de6a91625eb497d286487e08b3a1a65c45483', '\x8a7669e69e81f35754df41ca77e8860aafba18f16c4a660a2a17f522846b9372');
INSERT INTO turnlog_events VALUES (52, 'session:long', 26, 'TurnInferred/1', '{"index":24,"revision":1,"role":"user","turn_id":"turn-a052ea9b21f39fc4a3c9","number":13,"previous_id":"turn-8c62edbdeed9d3be639a"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x76628b9944cb4c839b700743537f0d9a55b6cd7cb969371d3e84dbb36e33f601', '\xa6ec08c7c975923192d4199970d59b03f5b5e77e6ab74622a607356cbc324677');
INSERT INTO turnlog_events VALUES (53, 'session:long', 27, 'MessageAppended/1', '{"index":25,"revision":1,"role":"assistant","turn_id":"turn-a052ea9b21f39fc4a3c9"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x03f9da72364a2eab7a6be76e59dc63aaaea04042392609c4801cea67b3097125', '\x3955e55da5993322f5863bcf1af49dab4be740918663eb4a24a2cdc9a43783c3');
INSERT INTO turnlog_events VALUES (54, 'session:long', 28, 'TurnInferred/1', '{"index":26,"revision":1,"role":"user","turn_id":"turn-ad9b6e8c33e96a44cc59","number":14,"previous_id":"turn-a052ea9b21f39fc4a3c9"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x3e03c2ba25802ac52cebe9ebc8d2d41d1cfd299be520646bf28185df35aa7329', '\xd795742f4452a4878e49c034217ecc120e7d181d9e7aedf21e86f3c7cfb9c4e8');
INSERT INTO turnlog_events VALUES (55, 'session:long', 29, 'MessageAppended/1', '{"index":27,"revision":1,"role":"assistant","turn_id":"turn-ad9b6e8c33e96a44cc59"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x1e93feadc4ed0e1a478a26c4d9d3b6c69558e2e721c78cacf0e0d043f3e01f7e', '\x355726b63c513df386b8fde73377faced8ba46a5f73cc723e9c71e62d59e416c');
INSERT INTO turnlog_events VALUES (56, 'session:long', 30, 'TurnInferred/1', '{"index":28,"revision":1,"role":"user","turn_id":"turn-fac9ab2a0edcd86f5d4b","number":15,"previous_id":"turn-ad9b6e8c33e96a44cc59"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x72f36d34ada8680b83ed86bdeeced1a2acdd9346f5dc36e09c959dc216bb198b', '\x89e898f6ae489ff84bc683982c55c803131eced9924f0acbacbb532a4d562e3d');
INSERT INTO turnlog_events VALUES (57, 'session:long', 31, 'MessageAppended/1', '{"index":29,"revision":1,"role":"assistant","turn_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x1c7d9d8297439c5c3f1ddd524bdf4345ce780c6cf6eb5e5f22811006eef55814', '\x065c0c3d35755814f4fabf72185b5331ba4d278885eb7a618ead50bf3b39f051');
INSERT INTO turnlog_events VALUES (89, 'copy:recovered-3a8fdc9b7daf9e48ad66', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"14be20b6b1253c16a7"}', 1798184892715193, NULL, '14be20b6b1253c16a7', 38, NULL, NULL, '\x1ddd72242e331bc5ad609fd2c76a413b3a50025fdae31de4388bb6491f151703', '\xbdd6e7753202561074a74f99ab3a6ceafaf5732d0d04028e0fa399740dde2bf9');
INSERT INTO turnlog_events VALUES (58, 'session:long', 32, 'TurnInferred/1', '{"index":30,"revision":1,"role":"user","turn_id":"turn-d4336a5e67c42dd1609a","number":16,"previous_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\xfbed34ae9bf5608c76e50bc34ad1b0a5e40d0a36281aaf293f6098ead5bf9ece', '\xd2eb16c0ef87043b6eec49b5967c67c44e9516ad073631cd7fd43d4198783ec6');
INSERT INTO turnlog_events VALUES (59, 'session:long', 33, 'MessageAppended/1', '{"index":31,"revision":1,"role":"assistant","turn_id":"turn-d4336a5e67c42dd1609a"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x42b98dc6cabad2b968cf1880cf1639b2c11fd40b89f7ca7ad4ab8cfda9cee745', '\xaf530b98b40822a4a8dc9a2b8c0fe81dc2f6e505302fc5d130f67a23ed80e812');
INSERT INTO turnlog_events VALUES (60, 'session:long', 34, 'TurnInferred/1', '{"index":32,"revision":1,"role":"user","turn_id":"turn-12f4967dcb5032a97042","number":17,"previous_id":"turn-d4336a5e67c42dd1609a"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x31eb937f549c297ab89ee1aabf346271935348a77627faa660ca43e4df1f2051', '\x5da20414d74c9d32955cd1576773a484881312b2199a97cbe2b320df199bdda5');
INSERT INTO turnlog_events VALUES (61, 'session:long', 35, 'MessageAppended/1', '{"index":33,"revision":1,"role":"assistant","turn_id":"turn-12f4967dcb5032a97042"}', 1798184892583051, 1577923200000000, '14be20b6b1253c16a7', 24, NULL, NULL, '\x1b4c4ef166983ee99eef82e07801a194e398d1b21baf33d9f28952bf8e91766f', '\x0e56229cbe7e691cdd77c87d5761b1038145d21355ec3fecb53a701ef2925bfc');
INSERT INTO turnlog_events VALUES (62, 'session:branch', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"trip","family_id":"branch","length":5,"last_turn_id":"t1","turns":1}', 1798184892599069, NULL, '14be20b6b1253c16a7', 25, NULL, NULL, NULL, '\xa355db36a73c8c1f623683b786a006090b71f63706d8e786f5ccea90f29d6a21');
INSERT INTO turnlog_events VALUES (63, 'copy:branch', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"trip","host":"14be20b6b1253c16a7","turn_id":"t1"}', 1798184892599069, NULL, '14be20b6b1253c16a7', 25, NULL, NULL, NULL, '\x4090f298b98a425c3c0fd266efd4e2b83d929a0614cbee5a1d4535dc8e7cb767');
INSERT INTO turnlog_events VALUES (64, 'session:branch', 2, 'TranscriptRewound/1', '{"length":4,"dropped":1,"revision":1,"last_turn_id":"t1","turns":1}', 1798184892617127, NULL, '14be20b6b1253c16a7', 26, NULL, NULL, NULL, '\x40cea743303aef74c111f0924c5a209ec1f5e7d4f673321d4dcca0ff4bbefefc');
INSERT INTO turnlog_events VALUES (65, 'root:branch', 1, 'FamilyArchived/1', '{}', 1798184892626943, NULL, '14be20b6b1253c16a7', 27, NULL, NULL, NULL, '\xfa1d0bad440ff9eeae999be57fb219048741d28c9646d3f98f6b965316782c23');
INSERT INTO turnlog_events VALUES (66, 'root:trip', 5, 'FamilyExtended/1', '{"member_id":"retry","index":2}', 1798184892631048, NULL, '14be20b6b1253c16a7', 28, NULL, NULL, NULL, '\x284218865efd0061e4218313dd4e74bafac2744b15b47ca2745ee0689b1dd6b6');
INSERT INTO turnlog_events VALUES (67, 'session:retry', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1}', 1798184892631048, NULL, '14be20b6b1253c16a7', 28, NULL, NULL, NULL, '\x2b315ddf320434de6554a567a26b1ef4d39048346dc983cd30772cc6f92f42a5');
INSERT INTO turnlog_events VALUES (68, 'copy:retry', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"14be20b6b1253c16a7","turn_id":"t2","index":2,"replaced_input":13}', 1798184892631048, NULL, '14be20b6b1253c16a7', 28, NULL, NULL, '\x77dd932c3ec46112b189152b17db67b7beaef1b053d08209864cbd2dfaf25605', '\xc0e840f6bda5fcfcf5d32270b12dec7266bea217aca91dc9fa04218283987237');
INSERT INTO turnlog_events VALUES (69, 'session:retry', 2, 'RootTurnAdmitted/1', '{"index":5,"revision":1,"role":"user","turn_id":"turn-7400565346d41993a15e","number":2,"previous_id":"t1","host":"14be20b6b1253c16a7","message_id":"message-03ddf071b9edf94c61e9"}', 1798184892631048, NULL, '14be20b6b1253c16a7', 28, NULL, NULL, '\xe1890495dc5ad069d19ae7202bd5ff5729f8bfe934c5a1cae64194c5ed715b5f', '\x6854b898e75d3e534058305a78c8a23ce1f1c24ef3a9babc04feb4b6335252dd');
INSERT INTO turnlog_events VALUES (70, 'session:retry', 3, 'TurnPaused/1', '{"turn_id":"turn-7400565346d41993a15e"}', 1798184892643043, NULL, '14be20b6b1253c16a7', 29, NULL, NULL, NULL, '\x445dac1db8a1bed79aeb2b8dbd92f0f379c6e80d8c30567abc237925ce188129');
INSERT INTO turnlog_events VALUES (71, 'session:retry', 4, 'TurnQueued/1', '{"turn_id":"queued"}', 1798184892646997, NULL, '14be20b6b1253c16a7', 30, NULL, NULL, '\x8668b2438b48ff325b378ca424d21cea753e0f0020c3e794dfdb3b7046817bfa', '\x48c0d24448c7019a09547c7fc682dd1b79abb1c500f997b1c9a8fc6bb8de653c');
INSERT INTO turnlog_events VALUES (72, 'root:trip', 6, 'FamilyExtended/1', '{"member_id":"abandoned","index":3}', 1798184892655090, NULL, '14be20b6b1253c16a7', 31, NULL, NULL, NULL, '\xe86a3caa3c66984c1d05042997d38d9ba7e9065f2ca936516b5c1f9e847fd0eb');
INSERT INTO turnlog_events VALUES (73, 'session:abandoned', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":1}', 1798184892655090, NULL, '14be20b6b1253c16a7', 31, NULL, NULL, NULL, '\xbf9c45e9ed7e6bc6d04763b8e2967bebcf4bb96d45f52029a3fec0a70c02bdc2');
INSERT INTO turnlog_events VALUES (74, 'copy:abandoned', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"14be20b6b1253c16a7","turn_id":"t1","index":3,"replaced_input":3}', 1798184892655090, NULL, '14be20b6b1253c16a7', 31, NULL, NULL, '\x650b2441ad7733b8854827887477ba303f830c5e6ecbed9d3747c4722006994d', '\xbc8d52877e61eafc68a0db6493a8bef934c0ea69af796375950c5b3745e1444a');
INSERT INTO turnlog_events VALUES (75, 'session:abandoned', 2, 'SessionDeleted/1', '{"abandoned":true}', 1798184892662994, NULL, '14be20b6b1253c16a7', 32, NULL, NULL, NULL, '\x9a3e47259dd4822c53e83989cde05f27caa3b148326dc335106bddf4a0aff6eb');
INSERT INTO turnlog_events VALUES (76, 'root:trip', 7, 'FamilyExtended/1', '{"member_id":"draft","index":4}', 1798184892671081, NULL, '14be20b6b1253c16a7', 33, NULL, NULL, NULL, '\x39f6cdcda2d8888518f97ba41e466f53c4b02f2fa3b51e7c1e7d9d55b386cd24');
INSERT INTO turnlog_events VALUES (77, 'session:draft', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1}', 1798184892671081, NULL, '14be20b6b1253c16a7', 33, NULL, NULL, NULL, '\x9b4df904290d4248f759c0cdb0b1958152f38c48966a2665edae963be24884cc');
INSERT INTO turnlog_events VALUES (78, 'copy:draft', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"14be20b6b1253c16a7","turn_id":"t2","index":4,"replaced_input":13}', 1798184892671081, NULL, '14be20b6b1253c16a7', 33, NULL, NULL, '\xe9d37c3d5f7c366d8622178ef72ba96f5812dbba4bd43dc9b500b4e615d07475', '\x3d8f289cf644b80dc720c2322935254b6ea5cae65975c8fcdaab0852b2b458b1');
INSERT INTO turnlog_events VALUES (79, 'session:saved', 1, 'SessionCreated/1', '{"root_id":"saved","family_id":"saved","origin":"run"}', 1798184892679308, NULL, '14be20b6b1253c16a7', 34, NULL, NULL, '\xcd76e4a0370c40dd76fd10174abd87c1e1d1e130b31b393a4473d453425ef898', '\x7da9ab4cab9abfbba19e96b09ffb057031bbd896684aa02cba8f7bd7e62e7021');
INSERT INTO turnlog_events VALUES (80, 'session:saved', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system","writer":"w1"}', 1798184892687133, NULL, '14be20b6b1253c16a7', 35, NULL, NULL, '\x8d1fef2dd90b67c97c5b7520cc80c088988ccfddb88c123a082ad33b039a883a', '\x5f0b3dccb0b2b7ea351308013b28540416a6782067fc2d0fbeb7b4a4a51da327');
INSERT INTO turnlog_events VALUES (81, 'session:saved', 3, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1","number":1}', 1798184892687133, NULL, '14be20b6b1253c16a7', 35, NULL, NULL, '\xef650f2decaefec2aa105b8134bdfd425b0e5e302c0496b37ffbec25456f2b7a', '\xa33e9a3b28c07fc8c6d26cba01ed67d5fd681261ddc2be3527583737b02c171f');
INSERT INTO turnlog_events VALUES (82, 'session:saved', 4, 'MessageAppended/1', '{"index":2,"revision":1,"role":"assistant","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1"}', 1798184892687133, NULL, '14be20b6b1253c16a7', 35, NULL, NULL, '\xa4f27fdd1f3e45c72e8ee40afd36f3ad457e2be00c7645fe333ce4c88df46776', '\x5263ea72e0569f9014b2b7cd6ca5040bdc33e63e401d85b2cadf5a1e5e87521a');
INSERT INTO turnlog_events VALUES (83, 'session:saved', 5, 'TranscriptStamped/1', '{"revision":2,"writer":"mirror"}', 1798184892694970, NULL, '14be20b6b1253c16a7', 36, NULL, NULL, '\xfbd756cdcbf6b1c3903977a42d0b63a350632f1fa5e3ef929b01af3f3ae4896b', '\x9dbcb1dd16d28496fcac508c7cbfae364283ac9d97a04bce2dbcb3f06e9570d8');
INSERT INTO turnlog_events VALUES (84, 'session:saved', 6, 'TranscriptRewound/1', '{"length":1,"dropped":2,"revision":3,"dropped_input":true}', 1798184892698853, NULL, '14be20b6b1253c16a7', 37, NULL, NULL, NULL, '\xd34d66c078ce7f26a5d427603d7745237d14fdd6e71f6e6c5403e2c0acaac9e1');
INSERT INTO turnlog_events VALUES (85, 'session:saved', 7, 'LeadReplaced/1', '{"revision":3}', 1798184892698853, NULL, '14be20b6b1253c16a7', 37, NULL, NULL, '\xa19ef596f17b452993bd024378cb3ff329f44e45edfe2a5d234dc51353af4c3d', '\x8e8c92e286e76668b9b872094ac0b21dda926eddfed1234a727893bfb71be906');
INSERT INTO turnlog_events VALUES (86, 'session:saved', 8, 'TurnInferred/1', '{"index":1,"revision":3,"role":"user","turn_id":"turn-432d7c9587865f0c55d4","number":1}', 1798184892698853, NULL, '14be20b6b1253c16a7', 37, NULL, NULL, '\x490518fc0bc7c3e99030ff91275bbb15e82f209ec66c2115379cba2898f91e34', '\xf336c65eca8629e99a9bc1dd10144ddd549f65a2b6334c8b60b1951cd4f63fb4');
INSERT INTO turnlog_events VALUES (87, 'session:saved', 9, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"turn-432d7c9587865f0c55d4","shared":82}', 1798184892698853, NULL, '14be20b6b1253c16a7', 37, NULL, NULL, NULL, '\x710c7e4ba25df5777d9261a76da663cc2098c7d3b7f61b20d10e075cf60f997e');
INSERT INTO turnlog_events VALUES (88, 'session:recovered-3a8fdc9b7daf9e48ad66', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-3a8fdc9b7daf9e48ad66","length":1}', 1798184892715193, NULL, '14be20b6b1253c16a7', 38, NULL, NULL, NULL, '\xce84d58e6dbbbc88475ae7c1a77e1e315801789b7390983b2c763c40972f85a1');
INSERT INTO turnlog_events VALUES (90, 'session:recovered-3a8fdc9b7daf9e48ad66', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-8ba2525061da6763d399","number":1}', 1798184892715193, NULL, '14be20b6b1253c16a7', 38, NULL, NULL, '\xf7058ae7bbe72af34f67eae00bac8ac6abf48e5adb31efc108cc0b1dbf5105aa', '\x86bb1baf50ad99767be7cdf7ab95d14babb5d67f6a83741b6e462829858f8924');
INSERT INTO turnlog_events VALUES (91, 'copy:recovered-3a8fdc9b7daf9e48ad66', 2, 'CopyKept/1', '{}', 1798184892722990, NULL, '14be20b6b1253c16a7', 39, NULL, NULL, NULL, '\xbd365296a9fe89564851c7a9d2296b261e297dcb86151d675d96a284f3d82dc3');
INSERT INTO turnlog_events VALUES (92, 'session:recovered-753e93af85cb8c2ecdd8', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-753e93af85cb8c2ecdd8","length":1}', 1798184892726864, NULL, '14be20b6b1253c16a7', 40, NULL, NULL, NULL, '\x1ae3ebfe21193f64fd960bd25d3624c3248bf53de8cd5bab16c30fc166fef5c6');
INSERT INTO turnlog_events VALUES (93, 'copy:recovered-753e93af85cb8c2ecdd8', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"14be20b6b1253c16a7"}', 1798184892726864, NULL, '14be20b6b1253c16a7', 40, NULL, NULL, '\xfd0312cc68c76f5c324360f3b0a1e39f49454cc312c823377b1d49a66171c898', '\x8ef5cf47e071ac80185510b4659c686f2c30f03642376d2794b33ce88932062b');
INSERT INTO turnlog_events VALUES (94, 'session:recovered-753e93af85cb8c2ecdd8', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-ba280b993eb1bf5c97ce","number":1}', 1798184892726864, NULL, '14be20b6b1253c16a7', 40, NULL, NULL, '\xc85d90d3e5941f9e2664edc310d6c3811b488c740f7c95daf6e3104fa0aae878', '\x7de2151e67398a171036694493f6695b7d72423488c3a3447217340496828db4');
INSERT INTO turnlog_events VALUES (95, 'session:saved', 10, 'SubmissionBegun/1', '{"submission_id":"accepted","revision":1,"host":"14be20b6b1253c16a7"}', 1798184892747052, NULL, '14be20b6b1253c16a7', 42, NULL, NULL, NULL, '\x332b2b3e4a4f2783f07cc7139b8c738fae9a56efba1e47d7e72efc0c3fa3b6af');
INSERT INTO turnlog_events VALUES (96, 'session:saved', 11, 'SubmissionSettled/1', '{"submission_id":"accepted","accepted":true}', 1798184892755152, NULL, '14be20b6b1253c16a7', 43, NULL, NULL, NULL, '\x3adcab5a3bf04aaf5cfeb68483ae562db3ac5dbaae8607e43979d3dc23627157');
INSERT INTO turnlog_events VALUES (97, 'session:saved', 12, 'SubmissionBegun/1', '{"submission_id":"unknown","revision":3,"host":"14be20b6b1253c16a7"}', 1798184892770797, NULL, '14be20b6b1253c16a7', 46, NULL, NULL, NULL, '\xabf3165731d913c2a00e84859c2b0e47756eb267426d3f724b231ea5eded80b3');
INSERT INTO turnlog_events VALUES (98, 'workspace:/', 1, 'WorkspaceRegistered/1', '{}', 1798184892779449, NULL, '14be20b6b1253c16a7', 47, NULL, NULL, NULL, '\x41e9c93864ea7f962b1ec12978edf5412cefecfc6d966be3729bd55cca49c865');
INSERT INTO turnlog_events VALUES (99, 'workspace:/merged', 1, 'WorkspaceRegistered/1', '{}', 1798184892787078, NULL, '14be20b6b1253c16a7', 48, NULL, NULL, NULL, '\xd6b60b5d84262e82abc6ba53b81d8f4feb4464ec54c51b8d36d8a2a7dd0c7103');
INSERT INTO turnlog_events VALUES (100, 'workspace:/removed', 1, 'WorkspaceRegistered/1', '{}', 1798184892795115, NULL, '14be20b6b1253c16a7', 49, NULL, NULL, NULL, '\x8901da9b54bb53ac90a060c2a80fab7b754654430f14b1da9ccf9f42879618d9');
INSERT INTO turnlog_events VALUES (101, 'workspace:/merged', 2, 'WorkspaceMerged/1', '{"into":"/"}', 1798184892798815, NULL, '14be20b6b1253c16a7', 50, NULL, NULL, NULL, '\x7ea0f48849f9f0e717f141b3bf617f49c1876fe1d4b2c53e6f0362da736d7db0');
INSERT INTO turnlog_events VALUES (102, 'workspace:/removed', 2, 'WorkspaceRemoved/1', '{}', 1798184892806410, NULL, '14be20b6b1253c16a7', 51, NULL, NULL, NULL, '\xc1209f245f803340869247445909bbc3a5ce44ca38a07101cef93a7ea31f032d');
INSERT INTO turnlog_events VALUES (103, 'creation:ready', 1, 'CreationReserved/1', '{"session_id":"session-02df7bc0d2e2061c04de","topic_id":"topic-ddc89f70c38df22b7b77","directory":"/merged","host":"14be20b6b1253c16a7"}', 1798184892811005, NULL, '14be20b6b1253c16a7', 52, NULL, NULL, '\x33ec4ae97e4bcb87224b891135d35c755dd8cbaf9d7ddee8f04e21ab29ff05f3', '\xbf0cff78c071c8f9d0a8820bdb18f7377f965027ce557ee7f997f4301048a638');
INSERT INTO turnlog_events VALUES (104, 'session:session-02df7bc0d2e2061c04de', 1, 'SessionCreated/1', '{"root_id":"session-02df7bc0d2e2061c04de","family_id":"session-02df7bc0d2e2061c04de","origin":"run","workspace":"/","ready":false}', 1798184892819111, NULL, '14be20b6b1253c16a7', 53, NULL, NULL, '\x8b4cb2c9679f9a33d006e9db46873493dd85ab8135209ff7d2d1762a51e921ed', '\xb332c523a0d1b25b9d081ff4fe76be6758bc7fd60bb12e440d333a541f7720bd');
INSERT INTO turnlog_events VALUES (105, 'creation:ready', 2, 'CreationStarted/1', '{"host":"14be20b6b1253c16a7"}', 1798184892819111, NULL, '14be20b6b1253c16a7', 53, NULL, NULL, NULL, '\x23647843c81868b0b3590c7c1c66653624e0fad51f26500a36e1ce4b581e58e9');
INSERT INTO turnlog_events VALUES (106, 'session:session-02df7bc0d2e2061c04de', 2, 'SessionReadied/1', '{}', 1798184892830997, NULL, '14be20b6b1253c16a7', 54, NULL, NULL, NULL, '\x2f38a1436c54822e1f091d94e9526de37b96c44a1916f043ccc0a87bdcb4ac2d');
INSERT INTO turnlog_events VALUES (107, 'creation:ready', 3, 'CreationPublished/1', '{}', 1798184892830997, NULL, '14be20b6b1253c16a7', 54, NULL, NULL, NULL, '\xb43884f5e2bb0b333de822766383581241cca48a3ec0d4de17f32ef8d0d2950f');
INSERT INTO turnlog_events VALUES (108, 'creation:unfinished', 1, 'CreationReserved/1', '{"session_id":"session-b42f256d4c59dc7195d6","topic_id":"topic-9eba20681b3d117f5f82","directory":"/","host":"14be20b6b1253c16a7"}', 1798184892840129, NULL, '14be20b6b1253c16a7', 55, NULL, NULL, '\x988811e49791defe135fb06fc9c92341a5a8afab1ab3035ad5ba56757ee09e31', '\xfc9262deeb228560bd9fc820aef10667c68794fe4eb06d6c2fcda70fe136b207');
INSERT INTO turnlog_events VALUES (109, 'session:session-b42f256d4c59dc7195d6', 1, 'SessionCreated/1', '{"root_id":"session-b42f256d4c59dc7195d6","family_id":"session-b42f256d4c59dc7195d6","origin":"run","workspace":"/","ready":false}', 1798184892847104, NULL, '14be20b6b1253c16a7', 56, NULL, NULL, '\x3630e86bb9456f069b5fcf1d36335da497316741ffc18923cc9477b49dead0bc', '\x4c8b8cc1c6f3f82d2a23232a4d446672c16eb1b09a71e0d59748b4b4700c6d9c');
INSERT INTO turnlog_events VALUES (110, 'creation:unfinished', 2, 'CreationStarted/1', '{"host":"14be20b6b1253c16a7"}', 1798184892847104, NULL, '14be20b6b1253c16a7', 56, NULL, NULL, NULL, '\x799ac8b467298bd69b95325910d1200f4d7a05be8a4e087d39358933c78ecec7');
INSERT INTO turnlog_events VALUES (111, 'creation:unfinished', 3, 'CreationReleased/1', '{}', 1798184892856574, NULL, '14be20b6b1253c16a7', 57, NULL, NULL, NULL, '\x333b7cd6569517cea8f07e0d844aecbb555232570f84636e56ecda32bef1f226');
INSERT INTO turnlog_events VALUES (112, 'creation:failed', 1, 'CreationReserved/1', '{"session_id":"session-82202b01f25484b4eee5","topic_id":"topic-026597f99f76b39b3262","directory":"/removed","host":"14be20b6b1253c16a7"}', 1798184892863155, NULL, '14be20b6b1253c16a7', 58, NULL, NULL, '\x24246bbd2e0038af89005257f6a236aec553ac92258f4fc4561f8fb68ae4d138', '\x61f08edb493fda69de1712c20fb747f3d872cd5cd529dcf139a439d87d44f3a2');
INSERT INTO turnlog_events VALUES (113, 'creation:failed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798184892863155, NULL, '14be20b6b1253c16a7', 58, NULL, NULL, NULL, '\xbfd76c35e76a1511b0e1446691e9cfc18dba5a96818e9c0baef267803da1aa4c');
INSERT INTO turnlog_events VALUES (114, 'creation:dismissed', 1, 'CreationReserved/1', '{"session_id":"session-bfae5d5745d83f666d4a","topic_id":"topic-5b4b325c850f8513b895","directory":"/removed","host":"14be20b6b1253c16a7"}', 1798184892871192, NULL, '14be20b6b1253c16a7', 59, NULL, NULL, '\xe078f0c0fea57b742dc98293597718a2cc08696d584394b7946eb461da24442d', '\x46a5e27f505d2b1e3579b5cb605d07635e53551ce5e76e45c81761fd6b956c78');
INSERT INTO turnlog_events VALUES (115, 'creation:dismissed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798184892871192, NULL, '14be20b6b1253c16a7', 59, NULL, NULL, NULL, '\xa1d1266dfff69c37262787dcc10634893a35534873a3f3f1494d2f60375282ac');
INSERT INTO turnlog_events VALUES (116, 'creation:dismissed', 3, 'CreationDismissed/1', '{}', 1798184892879599, NULL, '14be20b6b1253c16a7', 60, NULL, NULL, NULL, '\x71c7e6df05a8904f4e3f8922cfa6a90b5f8a9df23c0950c6cd5b1f61551c6457');
INSERT INTO turnlog_events VALUES (117, 'session:forgotten', 1, 'SessionCreated/1', '{"root_id":"forgotten","family_id":"forgotten","origin":"run"}', 1798184892887161, NULL, '14be20b6b1253c16a7', 61, NULL, NULL, '\x623a1c92a59afdadfbd961d0cb9e78fd3b571971c97c3c33e5bd63ce017f543d', '\x7fa626a86fef3aa80c28ba1a2d75e9d0a7abeb5844bdd771ff438a3f1544c715');
INSERT INTO turnlog_events VALUES (118, 'session:forgotten', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1}', 1798184892895140, NULL, '14be20b6b1253c16a7', 62, NULL, NULL, '\x9b8599f1ab009bd272cd8553d593f0160a55065c5e4644cb4a7fead399d28e83', '\x6caa2ca767e980bc5b3cb13c847e46b98a4424a66fcc6c1f77b0f4a10a6368b7');
INSERT INTO turnlog_events VALUES (119, 'session:forgotten', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"t1"}', 1798184892895140, NULL, '14be20b6b1253c16a7', 62, NULL, NULL, '\xa1e0d6a43bcf094e1e69c493034e5b564d48c483c38d3894a51dc107cdf89f4d', '\xf7ef252ea7dda368332c76875a2fc9aaebad9ed380db37c4b967b81b88512c29');
INSERT INTO turnlog_events VALUES (120, 'session:forgotten', 4, 'TurnInferred/1', '{"index":2,"revision":2,"role":"user","turn_id":"t2","number":2,"previous_id":"t1"}', 1798184892903064, NULL, '14be20b6b1253c16a7', 63, NULL, NULL, '\x10dc86af3833e1475cb72095761fa11798a01fe90c52d5a734629f3cbf2e908c', '\x722384fbe179e76b63c6be1e7717e82e6b4904d957225a3c129b9f6e8bd55a4a');
INSERT INTO turnlog_events VALUES (121, 'session:survivor', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"forgotten","family_id":"survivor","length":2,"last_turn_id":"t1","turns":1,"extensible":true}', 1798184892910982, NULL, '14be20b6b1253c16a7', 64, NULL, NULL, NULL, '\x8a895bcfe51eb437313c9fead8554817df6d33870dc6efc6eaec192cf7e0f410');
INSERT INTO turnlog_events VALUES (122, 'copy:survivor', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"forgotten","host":"14be20b6b1253c16a7","turn_id":"t1"}', 1798184892910982, NULL, '14be20b6b1253c16a7', 64, NULL, NULL, NULL, '\xc4f56351fefcb653434071d4ea8ada93e53b3d826c2a6e29293e82c9e7a3b40f');
INSERT INTO turnlog_events VALUES (123, 'session:forgotten', 5, 'SessionDeleted/1', '{}', 1798184892919013, NULL, '14be20b6b1253c16a7', 65, NULL, NULL, NULL, '\x83f531b6c39a6022e5923a75e4374566315ff9eead5f25071a3fcf0333f150c4');
INSERT INTO turnlog_events VALUES (124, 'session:forgotten', 6, 'SessionPurged/1', '{}', 1798184892919013, NULL, '14be20b6b1253c16a7', 65, NULL, NULL, NULL, '\xbc65d6e17c618bb3423a6da95a55190d456d207df63be3488f9db013483ed7ee');
INSERT INTO turnlog_events VALUES (125, 'session:forgotten', 7, 'TextErased/1', '{"positions":[117,120]}', 1798184892919013, NULL, '14be20b6b1253c16a7', 65, NULL, NULL, NULL, '\x06d75fcd6966037e281c38228d04292e4461d14b043c4f62040bebc4ee6fee2e');
INSERT INTO turnlog_families VALUES ('long', 'long', 61, 1577923200000000, 1, 0, 27, NULL, NULL);
INSERT INTO turnlog_families VALUES ('branch', 'branch', 64, 1798184892617127, 1, 1, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('trip', 'retry', 71, 1798184892646997, 1, 0, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('saved', 'saved', 87, 1798184892698853, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', 90, 1798184892715193, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', 94, 1798184892726864, 0, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', 104, 1798184892819111, 1, 0, 104, NULL, '/');
INSERT INTO turnlog_families VALUES ('session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', 109, 1798184892847104, 1, 0, 109, NULL, '/');
INSERT INTO turnlog_families VALUES ('survivor', 'survivor', 121, 1798184892910982, 1, 0, 117, NULL, NULL);
INSERT INTO turnlog_head VALUES (1, 1, 125, 1798184892919013, 0);
INSERT INTO turnlog_inputs VALUES ('saved', 'current', 3, '{"text":"unsent"}', 4, 'current-e9a15f676060e96bf139 current-d02a11eb3833252992bf');
INSERT INTO turnlog_inputs VALUES ('saved', 'conflict-cbb317532782937ad1e4', 2, '{"text":"in conflict"}', 0, '');
INSERT INTO turnlog_inputs VALUES ('saved', 'receipts', 0, NULL, 0, 'attempt-0add0252c267c0bf0919=1:1: attempt-47cf5d53bae6edf3cb7a=1:3: attempt-8c522a1ab3dfd98ccc0c=0:3:conflict-cbb317532782937ad1e4');
INSERT INTO turnlog_inputs VALUES ('saved', 'sending', 3, '{"text":"unsent"}', 0, '');
INSERT INTO turnlog_messages VALUES (1, 0, 2, 'system', 1798184892473239);
INSERT INTO turnlog_messages VALUES (1, 1, 3, 'user', 1798184892479180);
INSERT INTO turnlog_messages VALUES (4, 0, 5, 'user', 1798184892491540);
INSERT INTO turnlog_messages VALUES (1, 2, 10, 'assistant', 1798184892507085);
INSERT INTO turnlog_messages VALUES (1, 3, 11, 'tool', 1798184892507085);
INSERT INTO turnlog_messages VALUES (1, 4, 12, 'other', 1798184892507085);
INSERT INTO turnlog_messages VALUES (1, 5, 13, 'user', 1798184892535241);
INSERT INTO turnlog_messages VALUES (27, 0, 28, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 1, 29, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 2, 30, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 3, 31, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 4, 32, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 5, 33, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 6, 34, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 7, 35, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 8, 36, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 9, 37, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 10, 38, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 11, 39, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 12, 40, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 13, 41, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 14, 42, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 15, 43, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 16, 44, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 17, 45, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 18, 46, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 19, 47, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 20, 48, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 21, 49, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 22, 50, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 23, 51, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 24, 52, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 25, 53, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 26, 54, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 27, 55, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 28, 56, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 29, 57, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 30, 58, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 31, 59, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 32, 60, 'user', 1577923200000000);
INSERT INTO turnlog_messages VALUES (27, 33, 61, 'assistant', 1577923200000000);
INSERT INTO turnlog_messages VALUES (67, 5, 69, 'user', 1798184892631048);
INSERT INTO turnlog_messages VALUES (79, 0, 80, 'system', 1798184892687133);
INSERT INTO turnlog_messages VALUES (79, 1, 81, 'user', 1798184892687133);
INSERT INTO turnlog_messages VALUES (79, 2, 82, 'assistant', 1798184892687133);
INSERT INTO turnlog_messages VALUES (84, 1, 86, 'user', 1798184892698853);
INSERT INTO turnlog_messages VALUES (84, 2, 82, 'assistant', 1798184892698853);
INSERT INTO turnlog_messages VALUES (88, 1, 90, 'user', 1798184892715193);
INSERT INTO turnlog_messages VALUES (92, 1, 94, 'user', 1798184892726864);
INSERT INTO turnlog_messages VALUES (117, 0, 118, 'user', 1798184892895140);
INSERT INTO turnlog_messages VALUES (117, 1, 119, 'assistant', 1798184892895140);
INSERT INTO turnlog_messages VALUES (117, 2, 120, 'user', 1798184892903064);
INSERT INTO turnlog_segments VALUES (1, 'trip', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (4, 'scout', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (27, 'long', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (62, 'branch', 1, 5, 0, NULL, 23);
INSERT INTO turnlog_segments VALUES (64, 'branch', 1, 4, 1, NULL, NULL);
INSERT INTO turnlog_segments VALUES (67, 'retry', 1, 5, 0, NULL, 23);
INSERT INTO turnlog_segments VALUES (73, 'abandoned', 1, 1, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (77, 'draft', 1, 5, 0, NULL, 23);
INSERT INTO turnlog_segments VALUES (79, 'saved', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (84, 'saved', 79, 1, 3, NULL, NULL);
INSERT INTO turnlog_segments VALUES (88, 'recovered-3a8fdc9b7daf9e48ad66', 79, 1, 0, 85, NULL);
INSERT INTO turnlog_segments VALUES (92, 'recovered-753e93af85cb8c2ecdd8', 79, 1, 0, 85, NULL);
INSERT INTO turnlog_segments VALUES (104, 'session-02df7bc0d2e2061c04de', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (109, 'session-b42f256d4c59dc7195d6', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (117, 'forgotten', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (121, 'survivor', 117, 2, 0, NULL, NULL);
INSERT INTO turnlog_sessions VALUES ('saved', 'stored', 0, 1, 12, 'saved', 'saved', NULL, NULL, NULL, NULL, 'run', NULL, 79, 1798184892679308, 1798184892770797, 79, 4, 84, 3, 3, NULL, 85, 1, 82, NULL, 1, 'turn-432d7c9587865f0c55d4', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('scout', 'stored', 0, 1, 3, 'trip', 'trip', 'trip', 't1', 'scout', 'u1', 'run', NULL, 4, 1798184892487579, 1798184892499648, 4, 1, 4, 1, 1, NULL, NULL, 0, 5, NULL, 1, 't1', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('unstored', 'bound', 0, 1, 1, 'trip', 'trip', NULL, NULL, NULL, NULL, NULL, NULL, 8, 1798184892503401, 1798184892503401, NULL, 0, NULL, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-02df7bc0d2e2061c04de', 'stored', 0, 1, 2, 'session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', NULL, NULL, NULL, NULL, 'run', '/', 104, 1798184892819111, 1798184892830997, 104, 0, 104, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-b42f256d4c59dc7195d6', 'stored', 0, 0, 1, 'session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', NULL, NULL, NULL, NULL, 'run', '/', 109, 1798184892847104, 1798184892847104, 109, 0, 109, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('survivor', 'stored', 0, 1, 1, 'survivor', 'survivor', NULL, NULL, NULL, NULL, 'run', NULL, 121, 1798184892910982, 1798184892910982, 117, 0, 121, 2, 0, NULL, NULL, 0, 119, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('forgotten', 'deleted', 1, 1, 7, 'forgotten', 'forgotten', NULL, NULL, NULL, NULL, 'run', NULL, 117, 1798184892887161, 1798184892919013, 117, 2, 117, 3, 2, NULL, NULL, 0, 120, NULL, 2, 't2', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('trip', 'stored', 0, 1, 18, 'trip', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 1, 1798184892464595, 1798184892567006, 24, 3, 1, 6, 4, NULL, NULL, 1, 13, 23, 2, 't2', NULL, NULL, 0, '{"tokens":12}');
INSERT INTO turnlog_sessions VALUES ('long', 'stored', 0, 1, 35, 'long', 'long', NULL, NULL, NULL, NULL, 'import', NULL, 27, 1577923200000000, 1577923200000000, 27, 17, 27, 34, 1, NULL, NULL, 0, 61, NULL, 17, 'turn-12f4967dcb5032a97042', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('branch', 'stored', 0, 1, 2, 'branch', 'branch', NULL, NULL, NULL, 'u1', 'run', NULL, 62, 1798184892599069, 1798184892617127, 24, 0, 64, 4, 1, NULL, NULL, 1, 10, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('retry', 'stored', 0, 1, 4, 'retry', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 67, 1798184892631048, 1798184892646997, 24, 2, 67, 6, 1, NULL, NULL, 1, 69, 23, 2, 'turn-7400565346d41993a15e', 'turn-7400565346d41993a15e', 5, 1, '{}');
INSERT INTO turnlog_sessions VALUES ('abandoned', 'abandoned', 0, 1, 2, 'abandoned', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 73, 1798184892655090, 1798184892662994, 24, 0, 73, 1, 0, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('draft', 'draft', 0, 1, 1, 'draft', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 77, 1798184892671081, 1798184892671081, 24, 0, 77, 5, 0, NULL, NULL, 1, 10, 23, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'stored', 0, 1, 2, 'recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', NULL, NULL, NULL, NULL, 'run', NULL, 88, 1798184892715193, 1798184892715193, 79, 1, 88, 2, 1, NULL, 85, 1, 90, NULL, 1, 'turn-8ba2525061da6763d399', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-753e93af85cb8c2ecdd8', 'stored', 0, 1, 2, 'recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', NULL, NULL, NULL, NULL, 'run', NULL, 92, 1798184892726864, 1798184892726864, 79, 1, 92, 2, 1, NULL, 85, 1, 94, NULL, 1, 'turn-ba280b993eb1bf5c97ce', NULL, NULL, 0, '{}');
INSERT INTO turnlog_snapshots VALUES ('session:long', 35, 'Snapshot/1', '{"state":{"id":"long","version":35,"presence":"stored","root_id":"long","family_id":"long","length":34,"revision":1,"last_turn_id":"turn-12f4967dcb5032a97042","turns":17,"extensible":true,"heard":17}}');
INSERT INTO turnlog_spans VALUES (4, 't1', 0, 1);
INSERT INTO turnlog_spans VALUES (1, 't1', 1, 5);
INSERT INTO turnlog_spans VALUES (1, 't2', 5, 6);
INSERT INTO turnlog_spans VALUES (27, 'turn-57c6c75fd2a6f27b77dd', 0, 2);
INSERT INTO turnlog_spans VALUES (27, 'turn-f8a52d688f32ce97392a', 2, 4);
INSERT INTO turnlog_spans VALUES (27, 'turn-9bcb65155c96230ee255', 4, 6);
INSERT INTO turnlog_spans VALUES (27, 'turn-20d1e1d6c7bde042e1b5', 6, 8);
INSERT INTO turnlog_spans VALUES (27, 'turn-71498a1bf6f1c9d7d63b', 8, 10);
INSERT INTO turnlog_spans VALUES (27, 'turn-d550af86c27b2493f93e', 10, 12);
INSERT INTO turnlog_spans VALUES (27, 'turn-188aa72a996f80b3cda6', 12, 14);
INSERT INTO turnlog_spans VALUES (27, 'turn-facb4ec7b7635ecbe7a2', 14, 16);
INSERT INTO turnlog_spans VALUES (27, 'turn-5be3747eaedada774fca', 16, 18);
INSERT INTO turnlog_spans VALUES (27, 'turn-e636ad1f61cc5ae8cd7c', 18, 20);
INSERT INTO turnlog_spans VALUES (27, 'turn-ee8bcb592d60dc4ff876', 20, 22);
INSERT INTO turnlog_spans VALUES (27, 'turn-8c62edbdeed9d3be639a', 22, 24);
INSERT INTO turnlog_spans VALUES (27, 'turn-a052ea9b21f39fc4a3c9', 24, 26);
INSERT INTO turnlog_spans VALUES (27, 'turn-ad9b6e8c33e96a44cc59', 26, 28);
INSERT INTO turnlog_spans VALUES (27, 'turn-fac9ab2a0edcd86f5d4b', 28, 30);
INSERT INTO turnlog_spans VALUES (27, 'turn-d4336a5e67c42dd1609a', 30, 32);
INSERT INTO turnlog_spans VALUES (27, 'turn-12f4967dcb5032a97042', 32, 34);
INSERT INTO turnlog_spans VALUES (67, 'turn-7400565346d41993a15e', 5, 6);
INSERT INTO turnlog_spans VALUES (79, 'turn-328a86d9e4ad111dd767', 1, 3);
INSERT INTO turnlog_spans VALUES (84, 'turn-432d7c9587865f0c55d4', 1, 3);
INSERT INTO turnlog_spans VALUES (88, 'turn-8ba2525061da6763d399', 1, 2);
INSERT INTO turnlog_spans VALUES (92, 'turn-ba280b993eb1bf5c97ce', 1, 2);
INSERT INTO turnlog_spans VALUES (117, 't1', 0, 2);
INSERT INTO turnlog_spans VALUES (117, 't2', 2, 3);
INSERT INTO turnlog_submissions VALUES ('saved', 'accepted', 1, 'accepted', '14be20b6b1253c16a7');
INSERT INTO turnlog_submissions VALUES ('saved', 'unknown', 3, 'pending', '14be20b6b1253c16a7');
INSERT INTO turnlog_summaries VALUES (23, 'trip', 't1', 5, -1, NULL);
INSERT INTO turnlog_thoughts VALUES ('scout', 'scout', 6, 'cfg:0', 1);
INSERT INTO turnlog_thoughts VALUES ('unstored', 'scout', 9, 'extra:0', 1);
INSERT INTO turnlog_turns VALUES ('scout', 't1', 'completed', 5, 5, NULL, 1, NULL, NULL, 0, NULL, NULL, 1798184892491540, 1798184892499648);
INSERT INTO turnlog_turns VALUES ('trip', 't3', 'cancelled', 14, 14, NULL, NULL, NULL, NULL, 0, NULL, NULL, 1798184892514587, 1798184892517492);
INSERT INTO turnlog_turns VALUES ('trip', 't1', 'failed', 3, 3, 'm1', 1, NULL, 't2', 0, 18, '{"tokens":12}', 1798184892479180, 1798184892535241);
INSERT INTO turnlog_turns VALUES ('trip', 't2', 'completed', 20, 13, NULL, 2, 't1', NULL, 0, NULL, NULL, 1798184892535241, 1798184892546872);
INSERT INTO turnlog_turns VALUES ('long', 'turn-57c6c75fd2a6f27b77dd', 'completed', 28, 28, NULL, 1, NULL, NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-f8a52d688f32ce97392a', 'completed', 30, 30, NULL, 2, 'turn-57c6c75fd2a6f27b77dd', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-9bcb65155c96230ee255', 'completed', 32, 32, NULL, 3, 'turn-f8a52d688f32ce97392a', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-20d1e1d6c7bde042e1b5', 'completed', 34, 34, NULL, 4, 'turn-9bcb65155c96230ee255', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-71498a1bf6f1c9d7d63b', 'completed', 36, 36, NULL, 5, 'turn-20d1e1d6c7bde042e1b5', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-d550af86c27b2493f93e', 'completed', 38, 38, NULL, 6, 'turn-71498a1bf6f1c9d7d63b', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-188aa72a996f80b3cda6', 'completed', 40, 40, NULL, 7, 'turn-d550af86c27b2493f93e', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-facb4ec7b7635ecbe7a2', 'completed', 42, 42, NULL, 8, 'turn-188aa72a996f80b3cda6', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-5be3747eaedada774fca', 'completed', 44, 44, NULL, 9, 'turn-facb4ec7b7635ecbe7a2', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-e636ad1f61cc5ae8cd7c', 'completed', 46, 46, NULL, 10, 'turn-5be3747eaedada774fca', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-ee8bcb592d60dc4ff876', 'completed', 48, 48, NULL, 11, 'turn-e636ad1f61cc5ae8cd7c', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-8c62edbdeed9d3be639a', 'completed', 50, 50, NULL, 12, 'turn-ee8bcb592d60dc4ff876', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-a052ea9b21f39fc4a3c9', 'completed', 52, 52, NULL, 13, 'turn-8c62edbdeed9d3be639a', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-ad9b6e8c33e96a44cc59', 'completed', 54, 54, NULL, 14, 'turn-a052ea9b21f39fc4a3c9', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-fac9ab2a0edcd86f5d4b', 'completed', 56, 56, NULL, 15, 'turn-ad9b6e8c33e96a44cc59', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-d4336a5e67c42dd1609a', 'completed', 58, 58, NULL, 16, 'turn-fac9ab2a0edcd86f5d4b', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('long', 'turn-12f4967dcb5032a97042', 'completed', 60, 60, NULL, 17, 'turn-d4336a5e67c42dd1609a', NULL, 1, NULL, NULL, 1577923200000000, NULL);
INSERT INTO turnlog_turns VALUES ('retry', 'turn-7400565346d41993a15e', 'waiting', 69, 69, 'message-03ddf071b9edf94c61e9', 2, 't1', NULL, 0, NULL, NULL, 1798184892631048, NULL);
INSERT INTO turnlog_turns VALUES ('retry', 'queued', 'queued', 71, 71, NULL, NULL, NULL, NULL, 0, NULL, NULL, 1798184892646997, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-328a86d9e4ad111dd767', 'completed', 81, 81, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798184892687133, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-432d7c9587865f0c55d4', 'completed', 86, 86, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798184892698853, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'turn-8ba2525061da6763d399', 'completed', 90, 90, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798184892715193, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-753e93af85cb8c2ecdd8', 'turn-ba280b993eb1bf5c97ce', 'completed', 94, 94, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798184892726864, NULL);
INSERT INTO turnlog_turns VALUES ('forgotten', 't1', 'completed', 118, 118, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798184892895140, NULL);
INSERT INTO turnlog_turns VALUES ('forgotten', 't2', 'completed', 120, 120, NULL, 2, 't1', NULL, 1, NULL, NULL, 1798184892903064, NULL);
INSERT INTO turnlog_unfinished VALUES ('retry', 'stalled_queue', 'queued', 0, NULL, NULL, NULL, 71);
INSERT INTO turnlog_unfinished VALUES ('draft', 'draft_copy', 'draft', 0, '14be20b6b1253c16a7', NULL, NULL, 78);
INSERT INTO turnlog_unfinished VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery_branch', 'recovered-753e93af85cb8c2ecdd8', 0, NULL, NULL, NULL, 93);
INSERT INTO turnlog_unfinished VALUES ('saved', 'unknown_submission', 'unknown', 0, '14be20b6b1253c16a7', NULL, NULL, 97);
INSERT INTO turnlog_unfinished VALUES ('session-b42f256d4c59dc7195d6', 'unfinished_creation', 'unfinished', 0, NULL, NULL, NULL, 111);
INSERT INTO turnlog_unfinished VALUES ('session-82202b01f25484b4eee5', 'failed_creation', 'failed', 0, NULL, NULL, NULL, 113);
INSERT INTO turnlog_workspaces VALUES ('/', NULL, 0);
INSERT INTO turnlog_workspaces VALUES ('/merged', '/', 0);
INSERT INTO turnlog_workspaces VALUES ('/removed', NULL, 1);
ALTER TABLE ONLY turnlog_bodies
    ADD CONSTRAINT turnlog_bodies_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_copies
    ADD CONSTRAINT turnlog_copies_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_creations
    ADD CONSTRAINT turnlog_creations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_events
    ADD CONSTRAINT turnlog_events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_families
    ADD CONSTRAINT turnlog_families_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_head
    ADD CONSTRAINT turnlog_head_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_inputs
    ADD CONSTRAINT turnlog_inputs_pkey PRIMARY KEY (session_id, name);
ALTER TABLE ONLY turnlog_messages
    ADD CONSTRAINT turnlog_messages_pkey PRIMARY KEY (segment, place);
ALTER TABLE ONLY turnlog_segments
    ADD CONSTRAINT turnlog_segments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_sessions
    ADD CONSTRAINT turnlog_sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY turnlog_snapshots
    ADD CONSTRAINT turnlog_snapshots_pkey PRIMARY KEY (stream);
ALTER TABLE ONLY turnlog_spans
    ADD CONSTRAINT turnlog_spans_pkey PRIMARY KEY (segment, turn_id);
ALTER TABLE ONLY turnlog_submissions
    ADD CONSTRAINT turnlog_submissions_pkey PRIMARY KEY (session_id, id);
ALTER TABLE ONLY turnlog_summaries
    ADD CONSTRAINT turnlog_summaries_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY turnlog_thoughts
    ADD CONSTRAINT turnlog_thoughts_pkey PRIMARY KEY (session_id, agent, body);
ALTER TABLE ONLY turnlog_turns
    ADD CONSTRAINT turnlog_turns_pkey PRIMARY KEY (session_id, id);
ALTER TABLE ONLY turnlog_unfinished
    ADD CONSTRAINT turnlog_unfinished_pkey PRIMARY KEY (session_id, kind, item_id, shadowed);
ALTER TABLE ONLY turnlog_workspaces
    ADD CONSTRAINT turnlog_workspaces_pkey PRIMARY KEY (directory);
CREATE INDEX turnlog_copies_source ON turnlog_copies USING btree (source_id);
CREATE UNIQUE INDEX turnlog_creations_session ON turnlog_creations USING btree (session_id);
CREATE UNIQUE INDEX turnlog_events_key ON turnlog_events USING btree (key) WHERE (key IS NOT NULL);
CREATE UNIQUE INDEX turnlog_events_stream ON turnlog_events USING btree (stream, version);
CREATE INDEX turnlog_families_activity ON turnlog_families USING btree (activity);
CREATE INDEX turnlog_families_archived ON turnlog_families USING btree (archived, activity) WHERE (archived = 1);
CREATE INDEX turnlog_families_owner ON turnlog_families USING btree (owner, activity) WHERE (owner IS NOT NULL);
CREATE INDEX turnlog_families_workspace ON turnlog_families USING btree (workspace, activity) WHERE (workspace IS NOT NULL);
CREATE INDEX turnlog_inputs_conflicts ON turnlog_inputs USING btree (name, session_id) WHERE (name < 'current'::text);
CREATE INDEX turnlog_segments_session ON turnlog_segments USING btree (session_id, revision);
CREATE INDEX turnlog_sessions_family ON turnlog_sessions USING btree (family_id);
CREATE INDEX turnlog_sessions_parent ON turnlog_sessions USING btree (parent_id) WHERE (parent_id IS NOT NULL);
CREATE INDEX turnlog_sessions_workspace ON turnlog_sessions USING btree (workspace) WHERE (workspace IS NOT NULL);
CREATE INDEX turnlog_spans_start ON turnlog_spans USING btree (segment, start);
CREATE INDEX turnlog_submissions_pending ON turnlog_submissions USING btree (session_id) WHERE (status = 'pending'::text);
CREATE INDEX turnlog_summaries_turn ON turnlog_summaries USING btree (session_id, turn_id);
CREATE INDEX turnlog_turns_message ON turnlog_turns USING btree (session_id, message_id) WHERE (message_id IS NOT NULL);
