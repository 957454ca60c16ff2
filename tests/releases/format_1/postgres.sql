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
    stop bigint NOT NULL,
    opens bigint NOT NULL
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
    in_turn bigint NOT NULL,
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
INSERT INTO turnlog_bodies VALUES (1, '\xeb1d2f405f0b1935c9e84cf104209a23', '{"title":"Lisbon","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (2, '\x5cb0385a6b173af7ef198a0537fd58e8', '{"role":"system","content":"Be brief."}', NULL);
INSERT INTO turnlog_bodies VALUES (3, '\x45e0334381b9641bd9be4e30c2d6dd5f', '{"role":"user","content":"Plan a weekend"}', NULL);
INSERT INTO turnlog_bodies VALUES (4, '\x07f7ca5bc72a0fa9b56390bcf34e5f01', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (5, '\x8926a7541337d305bb8074a4d5e626bc', '{"role":"user","content":"Find a hotel"}', NULL);
INSERT INTO turnlog_bodies VALUES (6, '\x26bda1daa0c3ed085e914cb1e0851828', '"Near the river"', NULL);
INSERT INTO turnlog_bodies VALUES (9, '\x89b214284f9d1978422c50417d9fa2ec', '"NUL \u0000, lone \uD800, 😀, ''quoted''"', NULL);
INSERT INTO turnlog_bodies VALUES (10, '\xf8758f3dba33833eada0d76d9076286b', '{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"look_up","arguments":"{}"}},{"id":"c2","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (11, '\xe17a1557e161c4ee03af62695fa8df6e', '{"role":"tool","tool_call_id":"c1","content":"done"}', NULL);
INSERT INTO turnlog_bodies VALUES (12, '\xef5be4aa0aaddc16931ce519aede0ec7', '{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}', NULL);
INSERT INTO turnlog_bodies VALUES (13, '\x6869a05c0185d8437c741467071b7d0b', '{"role":"user","content":"And food?"}', NULL);
INSERT INTO turnlog_bodies VALUES (14, '\x59ad5a3e17d2f74fdba10143668477f5', '{"role":"user","content":"Never mind"}', NULL);
INSERT INTO turnlog_bodies VALUES (18, '\x9b0800aad50ab4bcbd638a0b892b63cf', '{"tokens":12,"model":"small"}', NULL);
INSERT INTO turnlog_bodies VALUES (22, '\xa2146beb72a85e3e7b9641dee5342635', '{"role":"user","content":"A weekend was planned."}', NULL);
INSERT INTO turnlog_bodies VALUES (24, '\x2a897940e929d2ebd8aab53586347ebb', '{"title":"Lisbon in May","metadata":{"z":null,"a":[1.0,-0.0,1208925819614629174706176],"text":"NUL \u0000, lone \uD800, 😀, ''quoted''"}}', NULL);
INSERT INTO turnlog_bodies VALUES (27, '\xbd0ce487b8abe15a09367e742df8e938', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (28, '\x4d66b2d54862dfcf2328c1f51cb8639d', '{"role":"user","content":"0?"}', NULL);
INSERT INTO turnlog_bodies VALUES (29, '\x24eb225682d55a03bd32bd3d59ada7c4', '{"role":"assistant","content":"0."}', NULL);
INSERT INTO turnlog_bodies VALUES (30, '\xc832900d18c5fce0a284f82ff6719865', '{"role":"user","content":"1?"}', NULL);
INSERT INTO turnlog_bodies VALUES (31, '\x186129fac058c24a26d340005c0678b6', '{"role":"assistant","content":"1."}', NULL);
INSERT INTO turnlog_bodies VALUES (32, '\x984ee1b5d78c96b186df2290fb148d79', '{"role":"user","content":"2?"}', NULL);
INSERT INTO turnlog_bodies VALUES (33, '\xc5fb13515b3d7ccea4c6cd45eb51a690', '{"role":"assistant","content":"2."}', NULL);
INSERT INTO turnlog_bodies VALUES (34, '\xd30c65dc4bef776aeaadf601e86855e9', '{"role":"user","content":"3?"}', NULL);
INSERT INTO turnlog_bodies VALUES (35, '\xde89fc740de90aec984af4543905a54d', '{"role":"assistant","content":"3."}', NULL);
INSERT INTO turnlog_bodies VALUES (36, '\x7f3d7ffc5ad644959bb2b9911068f187', '{"role":"user","content":"4?"}', NULL);
INSERT INTO turnlog_bodies VALUES (37, '\x43d67fb84052ea400f7d90dd64ab26fd', '{"role":"assistant","content":"4."}', NULL);
INSERT INTO turnlog_bodies VALUES (38, '\xce55c7764263c549173d74a2d79060ab', '{"role":"user","content":"5?"}', NULL);
INSERT INTO turnlog_bodies VALUES (39, '\x51ab4033e311054a4d66d44b591885fc', '{"role":"assistant","content":"5."}', NULL);
INSERT INTO turnlog_bodies VALUES (40, '\x9c7055bf1a495dfb5dba896bff8dc7b7', '{"role":"user","content":"6?"}', NULL);
INSERT INTO turnlog_bodies VALUES (41, '\xb02b7e46618fbe3acd938fd20e14a1d5', '{"role":"assistant","content":"6."}', NULL);
INSERT INTO turnlog_bodies VALUES (42, '\xd7863cc61118feb4780e3a05d2786dae', '{"role":"user","content":"7?"}', NULL);
INSERT INTO turnlog_bodies VALUES (43, '\xd08f116de4d9eea114de0a1a0ede57d8', '{"role":"assistant","content":"7."}', NULL);
INSERT INTO turnlog_bodies VALUES (44, '\xd2c8a9aba6ab200f0fc195a39b5338b0', '{"role":"user","content":"8?"}', NULL);
INSERT INTO turnlog_bodies VALUES (45, '\x7f7646cffe46e4f016e3d4547491908c', '{"role":"assistant","content":"8."}', NULL);
INSERT INTO turnlog_bodies VALUES (46, '\xb9a35eab881b3b715e51da3073b40384', '{"role":"user","content":"9?"}', NULL);
INSERT INTO turnlog_bodies VALUES (47, '\xe4de3b697b735865365b5591e860be76', '{"role":"assistant","content":"9."}', NULL);
INSERT INTO turnlog_bodies VALUES (48, '\xa3e194658c167b18a7093683537ba11f', '{"role":"user","content":"10?"}', NULL);
INSERT INTO turnlog_bodies VALUES (49, '\x4e0d69e6ff162be084bee1aac25a3378', '{"role":"assistant","content":"10."}', NULL);
INSERT INTO turnlog_bodies VALUES (50, '\x3db04f7e609ef42c5729c3d27dab03d8', '{"role":"user","content":"11?"}', NULL);
INSERT INTO turnlog_bodies VALUES (51, '\xec2f25ea1175163e04ab445d1d899fbf', '{"role":"assistant","content":"11."}', NULL);
INSERT INTO turnlog_bodies VALUES (52, '\x03f9695563a047238f727c82e5e1a6c2', '{"role":"user","content":"12?"}', NULL);
INSERT INTO turnlog_bodies VALUES (53, '\x94f832473b5f6011a360715cb305438a', '{"role":"assistant","content":"12."}', NULL);
INSERT INTO turnlog_bodies VALUES (54, '\xc2cfced3ff0be553ff50f15a0ff29399', '{"role":"user","content":"13?"}', NULL);
INSERT INTO turnlog_bodies VALUES (55, '\x491a6f533fa6d127148c715eeb49f8b6', '{"role":"assistant","content":"13."}', NULL);
INSERT INTO turnlog_bodies VALUES (56, '\x4373a4dfc045c9d46e6e6c60e7a192ce', '{"role":"user","content":"14?"}', NULL);
INSERT INTO turnlog_bodies VALUES (57, '\x84c7aa2d4c2b6dadfa7c2944415786e6', '{"role":"assistant","content":"14."}', NULL);
INSERT INTO turnlog_bodies VALUES (58, '\xd80b27e5217a64021732a8212ef85ae1', '{"role":"user","content":"15?"}', NULL);
INSERT INTO turnlog_bodies VALUES (59, '\xb6eb164b1868fa87766cfafd38266e71', '{"role":"assistant","content":"15."}', NULL);
INSERT INTO turnlog_bodies VALUES (60, '\xd1b2f9b38e676dbd756572560b69609e', '{"role":"user","content":"16?"}', NULL);
INSERT INTO turnlog_bodies VALUES (61, '\x73e0b5288175413af8fa759524b6f5e7', '{"role":"assistant","content":"16."}', NULL);
INSERT INTO turnlog_bodies VALUES (68, '\x49a482947295903e14a56f281179e85e', '{"digest":"61a0f47a2711d4432374eb60ee12387e41dd633d933bd3a10ed52366ff719b54"}', NULL);
INSERT INTO turnlog_bodies VALUES (69, '\xbfe57ef10113de4a1ddac71594ddb29c', '{"role":"user","content":"And wine?"}', NULL);
INSERT INTO turnlog_bodies VALUES (71, '\x8beacc4ab089496481549fe8ab3d895c', '{"role":"user","content":"Later"}', NULL);
INSERT INTO turnlog_bodies VALUES (74, '\x5ee8aa441bc8531ae4ce494853bc88fb', '{"digest":"b116a6f37bde96d9d35e0a4d2d3b6da68bf731ae11f11d04b2d66d1dd1a1dd63"}', NULL);
INSERT INTO turnlog_bodies VALUES (78, '\x99c6617c1f4f50f6acba7198d4b829cc', '{"digest":"1b92e83b4dbfa31f76478d307c2903d8a574e67d636792e0b0cff449ba19538e"}', NULL);
INSERT INTO turnlog_bodies VALUES (79, '\x7123eef5a71294c33bef2e4d462ac5eb', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (80, '\xf94807e49cf99e83d730db2326a9b540', '{"role":"system","content":"Old"}', NULL);
INSERT INTO turnlog_bodies VALUES (81, '\x701099ca1c4245e6d3ad07c1245f6876', '{"role":"user","content":"a"}', NULL);
INSERT INTO turnlog_bodies VALUES (82, '\x1e7745a19b1924f2380eb077f946555e', '{"role":"assistant","content":"b"}', NULL);
INSERT INTO turnlog_bodies VALUES (83, '\x68e380c7a0d61bef12104e5bbfb1169d', '"68023bf167fa9492a41d97a78275eddfcd4bd1b5b9d1ad18b08bd039efe427d1"', NULL);
INSERT INTO turnlog_bodies VALUES (85, '\xe5d5280735d37f1e5cd19d13f86d5c35', '{"role":"system","content":"New"}', NULL);
INSERT INTO turnlog_bodies VALUES (86, '\x76c52570406c7e63b033a3634588771f', '{"role":"user","content":"c"}', NULL);
INSERT INTO turnlog_bodies VALUES (89, '\x359710fd73583c146a86093924c86050', '{"digest":"ce00a793cca3e7af20d4e0dde244e40cb025942d838e10c158cdb257881f6ba1"}', NULL);
INSERT INTO turnlog_bodies VALUES (90, '\x92dd657406901847a8404f3b35a37be1', '{"role":"user","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (93, '\x640b69543f769ab6cfa99ae461551f7d', '{"digest":"e017321dd4ec2b5e24c9f9dd84ba513f3fb9bc73e85077b46b7fad0bd38e9de0"}', NULL);
INSERT INTO turnlog_bodies VALUES (94, '\x562e762175df95232c863e265bad488b', '{"role":"user","content":"undecided"}', NULL);
INSERT INTO turnlog_bodies VALUES (95, '\xa94675c3375db1257aeb62d9481b496b', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (96, '\x5bc9382dfc4be52775b4605c63f541e0', '{"role":"user","content":"Pay with 4111"}', NULL);
INSERT INTO turnlog_bodies VALUES (97, '\x5ca7b76fe3c8a1d84bb6526bc6e57b7b', '{"role":"assistant","content":null,"tool_calls":[{"id":"pay","type":"function","function":{"name":"look_up","arguments":"{}"}}]}', NULL);
INSERT INTO turnlog_bodies VALUES (100, '\x8af5c6be05510afedd60c8eb95e74f0a', '{"role":"user","content":"Pay"}', NULL);
INSERT INTO turnlog_bodies VALUES (110, '\x09926eed3b86a560191787455904bc7e', '{"title":"New","settings":{"model":"small"}}', NULL);
INSERT INTO turnlog_bodies VALUES (111, '\x79d56d7f38477e4da959399dcaa65f0b', '{"title":"New","metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (115, '\xdbabbd094d37c4f5ccd49afd2c1b5dc8', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (116, '\xbbc6f0b6f4c6d4a1162d5c9b46967006', '{"title":null,"metadata":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (119, '\xd05f2e2a48f09745df7ebd5ae114a120', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (121, '\xfc721e94d0e24fc343ab9f7800d615a1', '{"title":null,"settings":{}}', NULL);
INSERT INTO turnlog_bodies VALUES (125, '\x6a8e06b8ac1c1dca92da18c846d76d15', '{"role":"user","content":"shared"}', NULL);
INSERT INTO turnlog_bodies VALUES (126, '\x0383afa0a92ab3fc630858dd35298086', '{"role":"assistant","content":"kept"}', NULL);
INSERT INTO turnlog_bodies VALUES (124, NULL, NULL, 132);
INSERT INTO turnlog_bodies VALUES (127, NULL, NULL, 132);
INSERT INTO turnlog_copies VALUES ('branch', 'branch', 'trip', 't1', 1, 63);
INSERT INTO turnlog_copies VALUES ('retry', 'retry', 'trip', 't2', 2, 68);
INSERT INTO turnlog_copies VALUES ('abandoned', 'retry', 'trip', 't1', 3, 74);
INSERT INTO turnlog_copies VALUES ('draft', 'retry', 'trip', 't2', 4, 78);
INSERT INTO turnlog_copies VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovery', 'saved', NULL, 1, 89);
INSERT INTO turnlog_copies VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery', 'saved', NULL, 1, 93);
INSERT INTO turnlog_copies VALUES ('survivor', 'branch', 'forgotten', 't1', 1, 129);
INSERT INTO turnlog_creations VALUES ('ready', 'session-02df7bc0d2e2061c04de', 'topic-ddc89f70c38df22b7b77', '/merged', 'ready', 110, NULL, NULL);
INSERT INTO turnlog_creations VALUES ('unfinished', 'session-b42f256d4c59dc7195d6', 'topic-9eba20681b3d117f5f82', '/', 'starting', 115, NULL, NULL);
INSERT INTO turnlog_creations VALUES ('failed', 'session-82202b01f25484b4eee5', 'topic-026597f99f76b39b3262', '/removed', 'failed', 119, 'workspace_removed', 120);
INSERT INTO turnlog_creations VALUES ('dismissed', 'session-bfae5d5745d83f666d4a', 'topic-5b4b325c850f8513b895', '/removed', 'failed', 121, 'workspace_removed', 122);
INSERT INTO turnlog_events VALUES (1, 'session:trip', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1"}', 1798202122353363, NULL, '1c26ac8cd972ad201c', 2, NULL, NULL, '\x72f2bf70dc931b0a948957ea36afcc7965c5bafde289bd253d5474b983eefc5b', '\xe10add1fdf95df52471f72c689ca4d80f4aa394a39c973b34dea35e2ccb4bcfb');
INSERT INTO turnlog_events VALUES (2, 'session:trip', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system"}', 1798202122368087, NULL, '1c26ac8cd972ad201c', 3, NULL, '["trip","first"]', '\xddbbab16f7907613a1ea37fbc57ee579f538a5412132fff07ce2d9d911c35a8f', '\xc95f71554b50ea72855e7432962b571c9bd875e06b33207a6a909e2d90226c06');
INSERT INTO turnlog_events VALUES (3, 'session:trip', 3, 'RootTurnAdmitted/1', '{"index":1,"revision":2,"role":"user","turn_id":"t1","number":1,"host":"1c26ac8cd972ad201c","message_id":"m1"}', 1798202122375971, NULL, '1c26ac8cd972ad201c', 4, 'u1', NULL, '\x99c4f15c438af52f02190b9f3d699dd9261fcbf0bde3c31ae4671915b2f979ad', '\x101e025786bf0152bfd4a013bde73c22261974214d26223ac5cac0aef01d9338');
INSERT INTO turnlog_events VALUES (4, 'session:scout', 1, 'SessionCreated/1', '{"root_id":"trip","family_id":"trip","origin":"run","owner":"u1","parent_id":"trip","parent_turn_id":"t1","agent":"scout"}', 1798202122388474, NULL, '1c26ac8cd972ad201c', 5, NULL, NULL, '\xb630ee1226a6c67ff0ddd4d3021fd7c4d114fd6acfc39c3f383def347f62dc8f', '\xdff03a28f4788bfb13a3f8760c4e9f81664ea1dba9f9b53f81bbaa92a76a30b5');
INSERT INTO turnlog_events VALUES (5, 'session:scout', 2, 'ChildTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"1c26ac8cd972ad201c"}', 1798202122394702, NULL, '1c26ac8cd972ad201c', 6, NULL, NULL, '\x650cb69d9b29be5b16225be37e9152d91506a205f6d3f5dbc557c08fe8708903', '\x8c89fe583895cdfacb862478c371081bf014ca886fe2bff6956de0330b69a5b4');
INSERT INTO turnlog_events VALUES (6, 'root:trip', 1, 'ThoughtAppended/1', '{"session_id":"scout","agent":"scout","toolset":"cfg:0","number":1}', 1798202122401814, NULL, '1c26ac8cd972ad201c', 7, NULL, NULL, '\xbf065fde13e4aafb63d946381740292a11ae701f22ef19c5691c9cc0f2274bd8', '\x69efd6fe735c43b8c640383ad0b04bb1679e5f3bf9eb9fee87280c4ce40ee945');
INSERT INTO turnlog_events VALUES (7, 'session:scout', 3, 'TurnEnded/1', '{"turn_id":"t1","status":"completed"}', 1798202122406968, NULL, '1c26ac8cd972ad201c', 8, NULL, NULL, NULL, '\x8d04736325b7aa38561399d786004ab7df8be05ddff34cc61f31ee249272070d');
INSERT INTO turnlog_events VALUES (8, 'session:unstored', 1, 'SessionBound/1', '{"root_id":"trip","family_id":"trip"}', 1798202122412280, NULL, '1c26ac8cd972ad201c', 9, NULL, NULL, NULL, '\xe1703a56d26841d280a610b093a7f0916a26297b0beedbd30010d372d620de99');
INSERT INTO turnlog_events VALUES (9, 'root:trip', 2, 'ThoughtAppended/1', '{"session_id":"unstored","agent":"scout","toolset":"extra:0","number":1}', 1798202122412280, NULL, '1c26ac8cd972ad201c', 9, NULL, NULL, '\x583809e0c4bd32c2b9e95110745d8754de3573c7276af36c02543171f72aed69', '\xcc71b37b71182dfcc17d22629b1f70c362f48191bae09248658b226ac081d32b');
INSERT INTO turnlog_events VALUES (10, 'session:trip', 4, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"t1","calls":["c1","c2"]}', 1798202122417993, NULL, '1c26ac8cd972ad201c', 10, NULL, NULL, '\x9ad25135e858369e93e3a648f943f994c028cc4048972dae2948100d6cb65b56', '\xbb0bfb90179e902c54a0f54983fe256db594aded18b5fbfd73f168d6d574ce67');
INSERT INTO turnlog_events VALUES (11, 'session:trip', 5, 'MessageAppended/1', '{"index":3,"revision":3,"role":"tool","turn_id":"t1","answers":["c1"]}', 1798202122417993, NULL, '1c26ac8cd972ad201c', 10, NULL, NULL, '\x408b9becd37d63cf8cf27aa85e6dda340780353146cf4ee505cf7aefc9f535e6', '\xa400819f51649bc8932ef798cc72eea24949f7c8be2f42068746e2e5d9798c93');
INSERT INTO turnlog_events VALUES (12, 'session:trip', 6, 'MessageAppended/1', '{"index":4,"revision":3,"role":"other","turn_id":"t1"}', 1798202122417993, NULL, '1c26ac8cd972ad201c', 10, NULL, NULL, '\xd54fa4656d9fa553f69a49b1a7d5ff897b4c1045d5dbba8bc873047123ce7f5c', '\x82e29d9132dbc1d83f5d63dd2f53f50d2054db890d943e17a5f50ebb41a91d0d');
INSERT INTO turnlog_events VALUES (13, 'session:trip', 7, 'TurnQueued/1', '{"turn_id":"t2"}', 1798202122425195, NULL, '1c26ac8cd972ad201c', 11, NULL, NULL, '\xa1ca7ae8ded34a684990022d95f57d1719cdee5002310e47dda8b64dd11ef15e', '\x63dac136b81ec9c066c4fdb2beac8b7e9ce9cb4b3266b99d56bc5fae8aee1dd6');
INSERT INTO turnlog_events VALUES (14, 'session:trip', 8, 'TurnQueued/1', '{"turn_id":"t3"}', 1798202122429429, NULL, '1c26ac8cd972ad201c', 12, NULL, NULL, '\x823cea07c856fcca22415c677dcb17c78a82875b28caeee836261124a891cc4c', '\xd29e7cb43faa90f3017b223829080ac61f7e00a0ea3964a3eeba25fdb78e8dd1');
INSERT INTO turnlog_events VALUES (15, 'session:trip', 9, 'TurnRetracted/1', '{"turn_id":"t3"}', 1798202122433645, NULL, '1c26ac8cd972ad201c', 13, NULL, NULL, NULL, '\x6cfdd9397ff34b86841704b7a75a1f53da5c67b58789e5d89bb1684ef29ada25');
INSERT INTO turnlog_events VALUES (16, 'session:trip', 10, 'TurnPaused/1', '{"turn_id":"t1"}', 1798202122436954, NULL, '1c26ac8cd972ad201c', 14, NULL, NULL, NULL, '\x170b125925c7242f7f0976f4f990593a8f5826bca2919dec7ac74e43925cd671');
INSERT INTO turnlog_events VALUES (17, 'session:trip', 11, 'TurnResumed/1', '{"turn_id":"t1","host":"1c26ac8cd972ad201c"}', 1798202122440483, NULL, '1c26ac8cd972ad201c', 15, NULL, NULL, NULL, '\x5a99acb074a5aeeaaa02be8ce2aecd874ff074628dc2d3df0137c9fb5697501e');
INSERT INTO turnlog_events VALUES (18, 'session:trip', 12, 'UsageRecorded/1', '{"turn_id":"t1","totals":{"tokens":12}}', 1798202122444134, NULL, '1c26ac8cd972ad201c', 16, NULL, NULL, '\x76e69ac211261c96718e793fd32e9ff0a94936baaccb98cc7f2aade214bfe6ff', '\x9e3c1382681aa429ffae8f039a7dc41fc0ea04e4ec75646026aa60223b78bc75');
INSERT INTO turnlog_events VALUES (19, 'session:trip', 13, 'TurnEnded/1', '{"turn_id":"t1","status":"failed","next_turn_id":"t2"}', 1798202122444134, NULL, '1c26ac8cd972ad201c', 16, NULL, NULL, NULL, '\xf0b54c90b4ac1aacd41c5806826a94f508be23a9a8d66d49fac30a9be23a8842');
INSERT INTO turnlog_events VALUES (20, 'session:trip', 14, 'RootTurnAdmitted/1', '{"index":5,"revision":4,"role":"user","turn_id":"t2","shared":13,"number":2,"previous_id":"t1","host":"1c26ac8cd972ad201c","dequeued":true}', 1798202122444134, NULL, '1c26ac8cd972ad201c', 16, NULL, NULL, NULL, '\xdfdc03ea4b0e9f1d57943c84bb00967c1778edf67b183bd49526ee19aed3fd0b');
INSERT INTO turnlog_events VALUES (21, 'session:trip', 15, 'CallDismissed/1', '{"call_id":"c2"}', 1798202122453039, NULL, '1c26ac8cd972ad201c', 17, NULL, NULL, NULL, '\x8fa54a50965a06afccf0717e34bb8e61ee70fc180d2d95f6cc62397f6ec2c2da');
INSERT INTO turnlog_events VALUES (22, 'session:trip', 16, 'TranscriptCompacted/1', '{"turn_id":"t1","covers":5,"in_turn":true}', 1798202122456790, NULL, '1c26ac8cd972ad201c', 18, NULL, NULL, '\x98d430f863490d9f70c3b31834ef874b87f504f0e93c2abd0e7b0e89cbcc1349', '\x08be63b967aabd2f3e02cafd4e62024640141c23ae24e0e481e72a426844ea24');
INSERT INTO turnlog_events VALUES (23, 'session:trip', 17, 'TurnEnded/1', '{"turn_id":"t2","status":"completed"}', 1798202122469549, NULL, '1c26ac8cd972ad201c', 19, NULL, NULL, NULL, '\x9ea853944567e634ef32f083f0ae568b7a79e5b389a9e5cf9e499d5f7506eb1e');
INSERT INTO turnlog_events VALUES (24, 'session:trip', 18, 'SessionUpdated/1', '{}', 1798202122474124, NULL, '1c26ac8cd972ad201c', 20, NULL, NULL, '\x2fd501fb9f730fb44585b6acf3ef3b38c57a0a1e7269b3afd9507abc22309425', '\xbd422cab711759b94bd21a8dd8f59f03acec7d85922cd2031342b0da5cc97b77');
INSERT INTO turnlog_events VALUES (25, 'root:trip', 3, 'FamilyArchived/1', '{}', 1798202122478523, NULL, '1c26ac8cd972ad201c', 21, NULL, NULL, NULL, '\x28dc32ab4ed752eb0c1208a494cc01b7bb1e93691da9faace1970f11a42ae7dd');
INSERT INTO turnlog_events VALUES (26, 'root:trip', 4, 'FamilyRestored/1', '{}', 1798202122481175, NULL, '1c26ac8cd972ad201c', 22, NULL, NULL, NULL, '\x8ffa4877db75512849cf826d083ebe90b02a28e276c363d235c555669a4ed827');
INSERT INTO turnlog_events VALUES (27, 'session:long', 1, 'SessionCreated/1', '{"root_id":"long","family_id":"long","origin":"import"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 23, NULL, NULL, '\x796baa788a39935843c651990ac5ef51c8c343f4793d657ef403b969f46023c7', '\x97708157bba2ad612151ab6654bd238023e3299ac00dea044a7f8118bc42e9ea');
INSERT INTO turnlog_events VALUES (28, 'session:long', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"turn-57c6c75fd2a6f27b77dd","number":1}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xb61595e7871a0ebd31b6f29033f973dbfc79a888c005984273f4827768788390', '\x6a6dce23e795500898b322847aa58af224a1aac31eb3af10415348ab61ad0bb9');
INSERT INTO turnlog_events VALUES (29, 'session:long', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"turn-57c6c75fd2a6f27b77dd"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x2dab52ca691452da23d7ce23cf7655772d551f796cb78985fc10d52e61d17d9c', '\xac7208b4f8a1c18ada690dfaa25180762af453baad841a9a5d62189ecc3d233c');
INSERT INTO turnlog_events VALUES (30, 'session:long', 4, 'TurnInferred/1', '{"index":2,"revision":1,"role":"user","turn_id":"turn-f8a52d688f32ce97392a","number":2,"previous_id":"turn-57c6c75fd2a6f27b77dd"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x86204a536625be7a3e82d1d0084334a69125ac1ca3d3086f21eab5a50b6dbbaf', '\x8aba4bbf6fe20628e0c9adfa1b61f407534fea31f45ad0292a570e7b84a675fe');
INSERT INTO turnlog_events VALUES (31, 'session:long', 5, 'MessageAppended/1', '{"index":3,"revision":1,"role":"assistant","turn_id":"turn-f8a52d688f32ce97392a"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x3ab25ae750c5e164d654a74803028a74c897ac979b71e4ea2c5006e2084fd13e', '\x789edae9dd73e538ab8fe4a173a89eed5b47b424b3c0d4229c6e3625079bad55');
INSERT INTO turnlog_events VALUES (32, 'session:long', 6, 'TurnInferred/1', '{"index":4,"revision":1,"role":"user","turn_id":"turn-9bcb65155c96230ee255","number":3,"previous_id":"turn-f8a52d688f32ce97392a"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xf522952a995f29ab463186ab353be1f1e36467db2d55d34ef714e956f989289b', '\x40a782be662544595e5d5858178ec0834319b4853bd30a7029cbffa2ada76a77');
INSERT INTO turnlog_events VALUES (33, 'session:long', 7, 'MessageAppended/1', '{"index":5,"revision":1,"role":"assistant","turn_id":"turn-9bcb65155c96230ee255"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x8c79731796c6b3ab4475684ff4203a5a9092add4b288f1bfdd82665f3fc8eb8c', '\x4794d7b8ab5e87a9f0d1743c065da549c8e60fd109fe112fd3beb50cb8ba0bef');
INSERT INTO turnlog_events VALUES (34, 'session:long', 8, 'TurnInferred/1', '{"index":6,"revision":1,"role":"user","turn_id":"turn-20d1e1d6c7bde042e1b5","number":4,"previous_id":"turn-9bcb65155c96230ee255"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xad0ab749c71481f8b5aafabbefef0fac7d4dde9ff6c0ba29065f810e45e0dbee', '\xfa642a97fc08a9d11f8a778a3093c57d726cc5297aafe7866915ee2ed28b5043');
INSERT INTO turnlog_events VALUES (35, 'session:long', 9, 'MessageAppended/1', '{"index":7,"revision":1,"role":"assistant","turn_id":"turn-20d1e1d6c7bde042e1b5"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xaacafdcbfe3cda3ca055f1abdfbebdb570effbc93349ad58b52c9c474a34a249', '\xa3f02d4f5083eee9d03027772c9469ba378bbc3c6e0d13016b1f6b89fa74ee95');
INSERT INTO turnlog_events VALUES (36, 'session:long', 10, 'TurnInferred/1', '{"index":8,"revision":1,"role":"user","turn_id":"turn-71498a1bf6f1c9d7d63b","number":5,"previous_id":"turn-20d1e1d6c7bde042e1b5"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xc01d00fe703516ebbc023b6ef5f241d0acb1773c18a3a54b8ef3cd653d9d7a70', '\x1b8691d3ca4ec046705f28ec5d0d3edd78c8d415423256fc90c8f5db855bb0a3');
INSERT INTO turnlog_events VALUES (37, 'session:long', 11, 'MessageAppended/1', '{"index":9,"revision":1,"role":"assistant","turn_id":"turn-71498a1bf6f1c9d7d63b"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x7afb6c5afec4135f1954283abda310d678f8c3f81607eb8ade8f47c2050eb20d', '\xb738cf163c3ee9d2d8a14d3c2fc2b4d26416ea4287a18074f451e2e3ef0591f1');
INSERT INTO turnlog_events VALUES (38, 'session:long', 12, 'TurnInferred/1', '{"index":10,"revision":1,"role":"user","turn_id":"turn-d550af86c27b2493f93e","number":6,"previous_id":"turn-71498a1bf6f1c9d7d63b"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x9c10fc4b68da6b7b65748f7ad95e1000d32e397d6870ac6dbdd50027a819a7d2', '\xf5cb6eadcbf95db5b859e77e4e16b7be8b79f2b623d7b2b1bec2e67b6ac119ed');
INSERT INTO turnlog_events VALUES (39, 'session:long', 13, 'MessageAppended/1', '{"index":11,"revision":1,"role":"assistant","turn_id":"turn-d550af86c27b2493f93e"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xa274db8ff387c98c2ce633e57c9f2a5cb07b93bd671f6c9634d52054d57ec181', '\x76a00c7556b3bee3ceb5c69fbd8dc9d458ea48a1a71d90135591eae71df97eef');
INSERT INTO turnlog_events VALUES (40, 'session:long', 14, 'TurnInferred/1', '{"index":12,"revision":1,"role":"user","turn_id":"turn-188aa72a996f80b3cda6","number":7,"previous_id":"turn-d550af86c27b2493f93e"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x481e86c02890f1f9651f10cac7a383d5dd12c88bdb1b63334b7377dedc7945f1', '\xe2c7d156030f865bf1ad6cdac277de4bf86c19f8af6baa69beb13f327c59e262');
INSERT INTO turnlog_events VALUES (41, 'session:long', 15, 'MessageAppended/1', '{"index":13,"revision":1,"role":"assistant","turn_id":"turn-188aa72a996f80b3cda6"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xa19f60d0d51caf65cf7ef5048f20ddac8b167e2d7d8a86f0f3d6deb3caed85e8', '\x2ca09ba9e2c393d95d100572a5247a44c49ec1359d2ee329824565096e69f678');
INSERT INTO turnlog_events VALUES (42, 'session:long', 16, 'TurnInferred/1', '{"index":14,"revision":1,"role":"user","turn_id":"turn-facb4ec7b7635ecbe7a2","number":8,"previous_id":"turn-188aa72a996f80b3cda6"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x9661764a5541a4f5e4bc45dca7fb2c3b4caf4924ec8670d25b593ad3fac89e6a', '\x2e8424c11f2b0fb2c9df1b042c905aed3cefb6d7b17cdf747c12d26fe1267187');
INSERT INTO turnlog_events VALUES (43, 'session:long', 17, 'MessageAppended/1', '{"index":15,"revision":1,"role":"assistant","turn_id":"turn-facb4ec7b7635ecbe7a2"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xa7665b8ebcdecc903187f064629b2738aca99eff9eaace8404c1f8c449941c09', '\x561b7a44021aa142323f657c868f1579cb3c15153515e2e83fae45759c8bb29e');
INSERT INTO turnlog_events VALUES (44, 'session:long', 18, 'TurnInferred/1', '{"index":16,"revision":1,"role":"user","turn_id":"turn-5be3747eaedada774fca","number":9,"previous_id":"turn-facb4ec7b7635ecbe7a2"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xa3c3ef458da26befb7b6b87ff96bfa3421c8c9fd8b17aea23523df472478a405', '\x4c1f42fac147eb9ca924cd8526c17ec00fe66f7f2b99d486bf4683d3e51c113b');
INSERT INTO turnlog_events VALUES (45, 'session:long', 19, 'MessageAppended/1', '{"index":17,"revision":1,"role":"assistant","turn_id":"turn-5be3747eaedada774fca"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x0bc06069da1c70aaaaac9d02709ef0b1a1106e3136c37c78c8b74cf72be1e94f', '\x8f284375688f1fcc4f0b704ded6ab59ad0e434f77be91b89612affe21ffa8d52');
INSERT INTO turnlog_events VALUES (46, 'session:long', 20, 'TurnInferred/1', '{"index":18,"revision":1,"role":"user","turn_id":"turn-e636ad1f61cc5ae8cd7c","number":10,"previous_id":"turn-5be3747eaedada774fca"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x737eb8dc053d546f1fcff8aea4412070bc88b1a41d1496c2525ce1f503ed43b9', '\x7de3aec3283412df29f2a4972202a42e393e1f480c44d9c711a77fead3cabbf3');
INSERT INTO turnlog_events VALUES (47, 'session:long', 21, 'MessageAppended/1', '{"index":19,"revision":1,"role":"assistant","turn_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x2d8c2d3de14370cad238e72beb08e6860583e480727db993fa4aa5e9499511f3', '\xedbecc4b88901817714c9b4efebf30655d66faaca54fd9b40d38f6ca1f07e011');
INSERT INTO turnlog_events VALUES (48, 'session:long', 22, 'TurnInferred/1', '{"index":20,"revision":1,"role":"user","turn_id":"turn-ee8bcb592d60dc4ff876","number":11,"previous_id":"turn-e636ad1f61cc5ae8cd7c"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x26f16c7af190d13afe95f680c62d692eaa24ef7ea2839c3033a4a6a44c3fbe67', '\x612ea7f693b6c5405af91e6dd010735901fc750441046176d76749e591d7071d');
INSERT INTO turnlog_events VALUES (49, 'session:long', 23, 'MessageAppended/1', '{"index":21,"revision":1,"role":"assistant","turn_id":"turn-ee8bcb592d60dc4ff876"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x89ced888ab83a313228b5d759425d67cbd664fcec050b6c9865f3d35252ab746', '\x2a986c376a79fc7a79786d4840968ccfbaedb6a7c36e01b4cfed57aa4c0ac3c8');
INSERT INTO turnlog_events VALUES (50, 'session:long', 24, 'TurnInferred/1', '{"index":22,"revision":1,"role":"user","turn_id":"turn-8c62edbdeed9d3be639a","number":12,"previous_id":"turn-ee8bcb592d60dc4ff876"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x5772e284c9154c93b5625904c832f22ae398f5f419c49cab931205641d6a89a7', '\xa4bb8d09dd5e6f4e36fd529c7e4cebcef863b06437b5380f78209ee1bf1dccb0');
INSERT INTO turnlog_events VALUES (51, 'session:long', 25, 'MessageAppended/1', '{"index":23,"revision":1,"role":"assistant","turn_id":"turn-8c62edbdeed9d3be639a"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x7d876f9df287eff5c0f19f09771abbb63c859d8a335ba769f0a1fbc310fdb39d', '\x74cc4721c48914503014f788c2c4ef6315264e212f767dd5f5f52de2a4ca836b');
INSERT INTO turnlog_events VALUES (52, 'session:long', 26, 'TurnInferred/1', '{"index":24,"revision":1,"role":"user","turn_id":"turn-a052ea9b21f39fc4a3c9","number":13,"previous_id":"turn-8c62edbdeed9d3be639a"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xde6f54b3490c4e7ae1d1be31b01a0fdb6162d75e631f5105e865e579af3d27f9', '\xadc15b2707f77180f8b8ea4aa1ec254b0827a6781073ea6a6beff5dc175490a9');
INSERT INTO turnlog_events VALUES (53, 'session:long', 27, 'MessageAppended/1', '{"index":25,"revision":1,"role":"assistant","turn_id":"turn-a052ea9b21f39fc4a3c9"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x2bd74f6696f75b50f83650291a9de3b67c7dee70334899e5627419af2a5550f1', '\x3e332e9810a8e02cca00f6bdf550f4c44cdd5f17da0de17150f2c723abb031c0');
INSERT INTO turnlog_events VALUES (54, 'session:long', 28, 'TurnInferred/1', '{"index":26,"revision":1,"role":"user","turn_id":"turn-ad9b6e8c33e96a44cc59","number":14,"previous_id":"turn-a052ea9b21f39fc4a3c9"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x7ccf2188c56ef1fda680b956fa365eb1a40bf07d70b4db533c131c3829ef6ec2', '\xe0317c7f13135592f384a75164b639ec0e6c7e55b2181e98b4e197b327186b50');
INSERT INTO turnlog_events VALUES (55, 'session:long', 29, 'MessageAppended/1', '{"index":27,"revision":1,"role":"assistant","turn_id":"turn-ad9b6e8c33e96a44cc59"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x840c6d185a1e31f0e40d46af9da878d871162d453422259e197c6b1c56010bea', '\x8a434a67fd7d3bf9e1a9fde1d2e1373783f09c8ea4b3fa28006a087d53b8fe38');
INSERT INTO turnlog_events VALUES (56, 'session:long', 30, 'TurnInferred/1', '{"index":28,"revision":1,"role":"user","turn_id":"turn-fac9ab2a0edcd86f5d4b","number":15,"previous_id":"turn-ad9b6e8c33e96a44cc59"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x4868b27db0380b7577f580d0d221891903e749ff4262bd5c6de995f495f96621', '\x34e770b4f92f8e3170bc38d8cc8b75a26623b7f0ba13499b1ca8c4a56761abb3');
INSERT INTO turnlog_events VALUES (57, 'session:long', 31, 'MessageAppended/1', '{"index":29,"revision":1,"role":"assistant","turn_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xc568788d32fdc7fdee2a8895cf6e7ab295168717398c90ab00aea8f5a643d525', '\x58c56eb4054e2ff9e1d256466acf7bbdc9d2f7a2180e67965a295d254da5d211');
INSERT INTO turnlog_events VALUES (89, 'copy:recovered-3a8fdc9b7daf9e48ad66', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"1c26ac8cd972ad201c"}', 1798202122594080, NULL, '1c26ac8cd972ad201c', 38, NULL, NULL, '\x0160857f9f1f554d4272c2fdb890d94ad3c3e48e590e7f1c9ffced3c7bfb8d57', '\x0e82239b3719ce0cd0fc5141da00a5753996de440ab551bdc29efb604da42786');
INSERT INTO turnlog_events VALUES (58, 'session:long', 32, 'TurnInferred/1', '{"index":30,"revision":1,"role":"user","turn_id":"turn-d4336a5e67c42dd1609a","number":16,"previous_id":"turn-fac9ab2a0edcd86f5d4b"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xb38d40adb27f61d2b72f9d1f9772c6c5d79a41d2bc578ad9254869f532df4003', '\xc7d96023453608a67f43da660dc6ef42e6807fdc29ef3a32f401047bbfe6f861');
INSERT INTO turnlog_events VALUES (59, 'session:long', 33, 'MessageAppended/1', '{"index":31,"revision":1,"role":"assistant","turn_id":"turn-d4336a5e67c42dd1609a"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x92fb39081b7bfaacaabffd6737b29a536f9d4b77dd61b544839d1240fe6dab47', '\xcdb089d01b06d829f0f3f7c438060de150afd2e33544ad4dec75b2da9ee63ad8');
INSERT INTO turnlog_events VALUES (60, 'session:long', 34, 'TurnInferred/1', '{"index":32,"revision":1,"role":"user","turn_id":"turn-12f4967dcb5032a97042","number":17,"previous_id":"turn-d4336a5e67c42dd1609a"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\x742389e5242493df8654340dcd169374ae924c6fd50331327ac4ca129e3699c0', '\x7669bf76b71c3dac4ca6d35c9b01ca7f231bf7201f22b404be150e8d20a1e90a');
INSERT INTO turnlog_events VALUES (61, 'session:long', 35, 'MessageAppended/1', '{"index":33,"revision":1,"role":"assistant","turn_id":"turn-12f4967dcb5032a97042"}', 1798202122483909, 1577923200000000, '1c26ac8cd972ad201c', 24, NULL, NULL, '\xdfa2b7da2c26d472bf39b43e39ad31f178e12b074d8e8b803ef48d87548d31b9', '\xb5e3be739c1837b705dfdb2bd7e2792d107dbb44a49a6faa3e718cb499b539c3');
INSERT INTO turnlog_events VALUES (62, 'session:branch', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"trip","family_id":"branch","length":5,"last_turn_id":"t1","turns":1}', 1798202122497776, NULL, '1c26ac8cd972ad201c', 25, NULL, NULL, NULL, '\x6dae9464ddd9489752ebc141d64db31dfc7a942da38d5758e3b4112f32cc18f7');
INSERT INTO turnlog_events VALUES (63, 'copy:branch', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"trip","host":"1c26ac8cd972ad201c","turn_id":"t1"}', 1798202122497776, NULL, '1c26ac8cd972ad201c', 25, NULL, NULL, NULL, '\x6166edce36cdfa200266c2abd3293b2361c3e64bc8aba00714ddc79a0a1b5cdb');
INSERT INTO turnlog_events VALUES (64, 'session:branch', 2, 'TranscriptRewound/1', '{"length":4,"dropped":1,"revision":1,"last_turn_id":"t1","turns":1}', 1798202122517036, NULL, '1c26ac8cd972ad201c', 26, NULL, NULL, NULL, '\xccf993eab586870641d08c6d640213a58347936200eb7545d50a585997b3d0a0');
INSERT INTO turnlog_events VALUES (65, 'root:branch', 1, 'FamilyArchived/1', '{}', 1798202122528665, NULL, '1c26ac8cd972ad201c', 27, NULL, NULL, NULL, '\x38a813875fef6f389ce43641e043a50aa4e4ae04c5f80f5adb8e17df70618744');
INSERT INTO turnlog_events VALUES (66, 'root:trip', 5, 'FamilyExtended/1', '{"member_id":"retry","index":2}', 1798202122531715, NULL, '1c26ac8cd972ad201c', 28, NULL, NULL, NULL, '\x8def418b50b3d1b3355811d5752096fef61a44cb5cf6744d02ddbb137ed91aaf');
INSERT INTO turnlog_events VALUES (67, 'session:retry', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1,"replaces":20}', 1798202122531715, NULL, '1c26ac8cd972ad201c', 28, NULL, NULL, NULL, '\xa048c75dc7757d7b330805aadff992a7be3f77867d53efa373c32d81fd97710c');
INSERT INTO turnlog_events VALUES (68, 'copy:retry', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"1c26ac8cd972ad201c","turn_id":"t2","index":2,"replaced_input":13}', 1798202122531715, NULL, '1c26ac8cd972ad201c', 28, NULL, NULL, '\x5e2edc5352b447851834f7cfd565109ce54cb9703e6c3159729bcf8c677f205d', '\xb697cbe15b0bbcdf80f32e52773e68e6a236e2239f543e8d77547095769ca14a');
INSERT INTO turnlog_events VALUES (69, 'session:retry', 2, 'RootTurnAdmitted/1', '{"index":5,"revision":1,"role":"user","turn_id":"turn-7400565346d41993a15e","number":2,"previous_id":"t1","host":"1c26ac8cd972ad201c","message_id":"message-03ddf071b9edf94c61e9"}', 1798202122531715, NULL, '1c26ac8cd972ad201c', 28, NULL, NULL, '\x63d274256f353b2819d7a59f18381cd157942eefdccb7d15da6e95800ba93408', '\x4da22fe8cbd290e2d47d0da35d0695d853106fa260319f635298884057f1cd00');
INSERT INTO turnlog_events VALUES (70, 'session:retry', 3, 'TurnPaused/1', '{"turn_id":"turn-7400565346d41993a15e"}', 1798202122541935, NULL, '1c26ac8cd972ad201c', 29, NULL, NULL, NULL, '\x86faee0ef55267e6d37eb69b2fb668d1dec0855d630fe851100a9fd85de14387');
INSERT INTO turnlog_events VALUES (71, 'session:retry', 4, 'TurnQueued/1', '{"turn_id":"queued"}', 1798202122544660, NULL, '1c26ac8cd972ad201c', 30, NULL, NULL, '\x1133a5cf01673930746bd975fb918e8c221cb96fbf7cb3b95252ee7f94fa63a0', '\xfed34baf45dc00dcff7ff2785ba3a4308a4cc73627206a898feffe740ef59ab0');
INSERT INTO turnlog_events VALUES (72, 'root:trip', 6, 'FamilyExtended/1', '{"member_id":"abandoned","index":3}', 1798202122548378, NULL, '1c26ac8cd972ad201c', 31, NULL, NULL, NULL, '\x21610ca78a0f97e61dc82cfe8cf4c684d7dbd626e1c19d4624502fd3b9f5b7b2');
INSERT INTO turnlog_events VALUES (73, 'session:abandoned', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":1,"replaces":3}', 1798202122548378, NULL, '1c26ac8cd972ad201c', 31, NULL, NULL, NULL, '\x6a2a950de92b25d043dc907e8c50b537dbd796b0b49e286f2b33b732fbfbc9de');
INSERT INTO turnlog_events VALUES (74, 'copy:abandoned', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"1c26ac8cd972ad201c","turn_id":"t1","index":3,"replaced_input":3}', 1798202122548378, NULL, '1c26ac8cd972ad201c', 31, NULL, NULL, '\x15becf5d9243770047caf7f50eedd252411d8999ecb86ef00e7de73eba1c4307', '\xb5447782a5804dc2401ca206e88a05a5f682bb481c7e849f54e6b877232c06b4');
INSERT INTO turnlog_events VALUES (75, 'session:abandoned', 2, 'SessionDeleted/1', '{"abandoned":true}', 1798202122556010, NULL, '1c26ac8cd972ad201c', 32, NULL, NULL, NULL, '\x757fe720660c3fa4ca1e1410f2bb460cdab60f2fa3d6ed0a39f8b1defac5fef3');
INSERT INTO turnlog_events VALUES (76, 'root:trip', 7, 'FamilyExtended/1', '{"member_id":"draft","index":4}', 1798202122561078, NULL, '1c26ac8cd972ad201c', 33, NULL, NULL, NULL, '\x2ea43555811c9c18afbfa7ed4643ce2bf9c1cc098c2ba7681dab01fe465f9f61');
INSERT INTO turnlog_events VALUES (77, 'session:draft', 1, 'SessionCopied/1', '{"kind":"retry","source_id":"trip","family_id":"trip","length":5,"last_turn_id":"t1","turns":1,"replaces":20}', 1798202122561078, NULL, '1c26ac8cd972ad201c', 33, NULL, NULL, NULL, '\x5817a566c5858a508a7a94d4fb85f2528dda9369a5b972bcd40b18f8568fd2bb');
INSERT INTO turnlog_events VALUES (78, 'copy:draft', 1, 'CopyCommitted/1', '{"kind":"retry","source_id":"trip","host":"1c26ac8cd972ad201c","turn_id":"t2","index":4,"replaced_input":13}', 1798202122561078, NULL, '1c26ac8cd972ad201c', 33, NULL, NULL, '\xa8a4dd68f1768a55ca11ab633bb8cef5994a1c897ab7da16957bcfaac4adf9fd', '\x7071d6bb158e274e4e1d75006b96b5a3e819dc8cb97a23982d2a6e4243f46989');
INSERT INTO turnlog_events VALUES (79, 'session:saved', 1, 'SessionCreated/1', '{"root_id":"saved","family_id":"saved","origin":"run"}', 1798202122568994, NULL, '1c26ac8cd972ad201c', 34, NULL, NULL, '\xdba584747952911ff54ab80aa7565ea296ceafd2c56f8dd294c4d71d27339e1e', '\x6198dc6ea8eb0d519c326c8a4093a2e65b22a08d2f8ed7b14bba386e6ed79ffb');
INSERT INTO turnlog_events VALUES (80, 'session:saved', 2, 'MessageAppended/1', '{"index":0,"revision":1,"role":"system","writer":"w1"}', 1798202122573482, NULL, '1c26ac8cd972ad201c', 35, NULL, NULL, '\x2d5fee0214c4d68e30db22f5169e65fcd981ee4196e1dd656e7739430bde0a14', '\xcac9424b1fd580c1e3114c840dbb1d4a23c0557ad4563bb1a6c466f297afc4cf');
INSERT INTO turnlog_events VALUES (81, 'session:saved', 3, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1","number":1}', 1798202122573482, NULL, '1c26ac8cd972ad201c', 35, NULL, NULL, '\x6da81a4623d88e7e4bb646bd2790439d6dfa25e7e9f8ebf3ebf26acc81ff6a16', '\xfc0c7c2fa3e30de40418f1ac755236e20ca350d8d8fc3f48b0a807fb24aa143b');
INSERT INTO turnlog_events VALUES (82, 'session:saved', 4, 'MessageAppended/1', '{"index":2,"revision":1,"role":"assistant","turn_id":"turn-328a86d9e4ad111dd767","writer":"w1"}', 1798202122573482, NULL, '1c26ac8cd972ad201c', 35, NULL, NULL, '\xe485135e6ebf78f6baf4b3dfd6668bb60e3c306341f0f342977692f4a95d3ff4', '\xab3e59a670e7b912f912615b68db2e4ad48ac975c034b2579b3520f775f1f3d9');
INSERT INTO turnlog_events VALUES (83, 'session:saved', 5, 'TranscriptStamped/1', '{"revision":2,"writer":"mirror"}', 1798202122581709, NULL, '1c26ac8cd972ad201c', 36, NULL, NULL, '\x1b6becc21c88e536ae45501aef938c29bc480f67bad5f6457420b1a1fc011d59', '\x38b59539ad56e1cdba1c81703faeed5576a2a1b7ecad252b190a0490728fc620');
INSERT INTO turnlog_events VALUES (84, 'session:saved', 6, 'TranscriptRewound/1', '{"length":1,"dropped":2,"revision":3,"dropped_input":true}', 1798202122584860, NULL, '1c26ac8cd972ad201c', 37, NULL, NULL, NULL, '\x99e9d8b625bcda53d4eb4adeb914534116b906f1d88fde814f5c082d00dc6229');
INSERT INTO turnlog_events VALUES (85, 'session:saved', 7, 'LeadReplaced/1', '{"revision":3}', 1798202122584860, NULL, '1c26ac8cd972ad201c', 37, NULL, NULL, '\x5ad23ebcad845729ae0d8588a6c4078afb2e47e2d26d9a8e5c7fffd980dcbc69', '\xa52a95743a9f6a2a8864a5122ec70e553a7cd60ae317856c350cd082396f544d');
INSERT INTO turnlog_events VALUES (86, 'session:saved', 8, 'TurnInferred/1', '{"index":1,"revision":3,"role":"user","turn_id":"turn-432d7c9587865f0c55d4","number":1}', 1798202122584860, NULL, '1c26ac8cd972ad201c', 37, NULL, NULL, '\xad47e2ebae33307eefd2f47a9959129092a12b75e5fa7d1f0fd8802255457e6f', '\x17048cfb0e663bf5d0751309a3bdeb0b839f0a2e8a26c04c0c2b694c97d05c16');
INSERT INTO turnlog_events VALUES (87, 'session:saved', 9, 'MessageAppended/1', '{"index":2,"revision":3,"role":"assistant","turn_id":"turn-432d7c9587865f0c55d4","shared":82}', 1798202122584860, NULL, '1c26ac8cd972ad201c', 37, NULL, NULL, NULL, '\xc3ddaaf5772e79cb1631175576c90c51dbe8e27024fdac28f8089535cd8e72db');
INSERT INTO turnlog_events VALUES (88, 'session:recovered-3a8fdc9b7daf9e48ad66', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-3a8fdc9b7daf9e48ad66","length":1}', 1798202122594080, NULL, '1c26ac8cd972ad201c', 38, NULL, NULL, NULL, '\x0db1a1fd0fb2d21bb8b6a66c6295b1a755654be0eb612513484dd6f594ad1efd');
INSERT INTO turnlog_events VALUES (90, 'session:recovered-3a8fdc9b7daf9e48ad66', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-8ba2525061da6763d399","number":1}', 1798202122594080, NULL, '1c26ac8cd972ad201c', 38, NULL, NULL, '\xafe481be77882fbf2489192a270b80ee70b988b89d07f6bcac2e6aea01af6e08', '\x40025580110aecf17cf693c1190c31853de66b5e9db0c00c1cf771552187ba4a');
INSERT INTO turnlog_events VALUES (91, 'copy:recovered-3a8fdc9b7daf9e48ad66', 2, 'CopyKept/1', '{}', 1798202122602786, NULL, '1c26ac8cd972ad201c', 39, NULL, NULL, NULL, '\xa77bea2dc8f3dd70af94af7c023aebe82db6f3d8639bbb382e96d8ae9c35df33');
INSERT INTO turnlog_events VALUES (92, 'session:recovered-753e93af85cb8c2ecdd8', 1, 'SessionCopied/1', '{"kind":"recovery","source_id":"saved","family_id":"recovered-753e93af85cb8c2ecdd8","length":1}', 1798202122605924, NULL, '1c26ac8cd972ad201c', 40, NULL, NULL, NULL, '\xc7b7402e1317811cc290e7b5ad88c44795968f0f57f98df4f29f0bd34d129d2c');
INSERT INTO turnlog_events VALUES (93, 'copy:recovered-753e93af85cb8c2ecdd8', 1, 'CopyCommitted/1', '{"kind":"recovery","source_id":"saved","host":"1c26ac8cd972ad201c"}', 1798202122605924, NULL, '1c26ac8cd972ad201c', 40, NULL, NULL, '\x0d2b0a015ef5b7a29d38ee55dc204fd4c7f18e3577f6fc19c7e08f6dc78d253c', '\xf69d273ed8b0842a57d57a3ec9d979b21dd354f99f284c5e289777ae833f5ae1');
INSERT INTO turnlog_events VALUES (94, 'session:recovered-753e93af85cb8c2ecdd8', 2, 'TurnInferred/1', '{"index":1,"revision":1,"role":"user","turn_id":"turn-ba280b993eb1bf5c97ce","number":1}', 1798202122605924, NULL, '1c26ac8cd972ad201c', 40, NULL, NULL, '\x8574c9a5127dcef485b38456ce5a99a9afede88c1bc5015204549bbcc9cfee00', '\x6169e07f42aa7f53633a62190ca1d0e9d7f4460a77762f35ae5844686847b7cf');
INSERT INTO turnlog_events VALUES (95, 'session:redacted', 1, 'SessionCreated/1', '{"root_id":"redacted","family_id":"redacted","origin":"run"}', 1798202122613799, NULL, '1c26ac8cd972ad201c', 41, NULL, NULL, '\xc23aacbdfe854563871c16e991c4e023d1e09184582d777862df463ffcdc335f', '\xcb301ab0a70a8fa391c6ecc0d2ea465c65dc683a843614673c227d31d4b918b6');
INSERT INTO turnlog_events VALUES (96, 'session:redacted', 2, 'RootTurnAdmitted/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1,"host":"1c26ac8cd972ad201c"}', 1798202122617812, NULL, '1c26ac8cd972ad201c', 42, NULL, NULL, '\x2e92a4b0cdae92cc46915c9ed9bc6cea6979633b84e6fd6736bc904a7ee1a430', '\xc45f7edd218f6face83250e29630875e4e912f88b27beb0eb0edb2c94e220340');
INSERT INTO turnlog_events VALUES (97, 'session:redacted', 3, 'MessageAppended/1', '{"index":1,"revision":2,"role":"assistant","turn_id":"t1","calls":["pay"]}', 1798202122623462, NULL, '1c26ac8cd972ad201c', 43, NULL, NULL, '\x10aac89aa267e31c54179b9a26bf0460ea7f2bb64fa38bbf91fd233a1b892e53', '\xaf3cc249a4f2b93351b9a24407ca5aff6a7601b6adbbf24ba17ea927e67dd304');
INSERT INTO turnlog_events VALUES (98, 'session:redacted', 4, 'TurnEnded/1', '{"turn_id":"t1","status":"failed"}', 1798202122628843, NULL, '1c26ac8cd972ad201c', 44, NULL, NULL, NULL, '\xe6f844021c4729443b7e4b0c5eac9b0cd9dba68a81d560374e7f86aab5b92e7f');
INSERT INTO turnlog_events VALUES (99, 'session:redacted', 5, 'TranscriptRewound/1', '{"length":0,"dropped":2,"revision":3,"dropped_input":true}', 1798202122638776, NULL, '1c26ac8cd972ad201c', 45, NULL, NULL, NULL, '\x2e4c05d8e52ec59aea309e4d3c6a458e7589c340c87850ba926955f9cb2efbcf');
INSERT INTO turnlog_events VALUES (100, 'session:redacted', 6, 'TurnInferred/1', '{"index":0,"revision":3,"role":"user","turn_id":"turn-c8e9ddba8e5f75128f96","number":1}', 1798202122638776, NULL, '1c26ac8cd972ad201c', 45, NULL, NULL, '\xd81346e599ff555b9eb8700c92399250d1e0429bbaaf326990941bc6f8723cb2', '\xca58a43a315e0119e35b8256ccd5d377cf5baa3ebb7007f4359205e33bf89e72');
INSERT INTO turnlog_events VALUES (101, 'session:redacted', 7, 'MessageAppended/1', '{"index":1,"revision":3,"role":"assistant","turn_id":"turn-c8e9ddba8e5f75128f96","calls":["pay"],"unsettled":["pay"],"shared":97}', 1798202122638776, NULL, '1c26ac8cd972ad201c', 45, NULL, NULL, NULL, '\x12ea4cb140f4d6ab69859bf53058ba82ecee4e0569a1f673d43da0b55b49bb5d');
INSERT INTO turnlog_events VALUES (102, 'session:saved', 10, 'SubmissionBegun/1', '{"submission_id":"accepted","revision":1,"host":"1c26ac8cd972ad201c"}', 1798202122653663, NULL, '1c26ac8cd972ad201c', 47, NULL, NULL, NULL, '\xe39519d5a756bb3a5a3a29aaa99bc448b94b1044614add5f2b2be517bc9e5122');
INSERT INTO turnlog_events VALUES (103, 'session:saved', 11, 'SubmissionSettled/1', '{"submission_id":"accepted","accepted":true}', 1798202122660819, NULL, '1c26ac8cd972ad201c', 48, NULL, NULL, NULL, '\xb3f99a8133492c26d797abd0ee2068bc6622017f64edc7dc456a0542845c1854');
INSERT INTO turnlog_events VALUES (104, 'session:saved', 12, 'SubmissionBegun/1', '{"submission_id":"unknown","revision":3,"host":"1c26ac8cd972ad201c"}', 1798202122672238, NULL, '1c26ac8cd972ad201c', 51, NULL, NULL, NULL, '\x32b7db365fc9912f424288a4f4aa15fd978a50c775a72f16b48686bdb3aca261');
INSERT INTO turnlog_events VALUES (105, 'workspace:/', 1, 'WorkspaceRegistered/1', '{}', 1798202122677129, NULL, '1c26ac8cd972ad201c', 52, NULL, NULL, NULL, '\x0808ae302302ffa04927b45b1412d9ebccde19f00118e38b320a872cce2e1e48');
INSERT INTO turnlog_events VALUES (106, 'workspace:/merged', 1, 'WorkspaceRegistered/1', '{}', 1798202122681658, NULL, '1c26ac8cd972ad201c', 53, NULL, NULL, NULL, '\x9086832da1002f300e73b0c3b7dff0ba900ce532224291822a2c3a55e24614ff');
INSERT INTO turnlog_events VALUES (107, 'workspace:/removed', 1, 'WorkspaceRegistered/1', '{}', 1798202122685293, NULL, '1c26ac8cd972ad201c', 54, NULL, NULL, NULL, '\x65827c89fc27406a37394b54d4024b77744e940a2bcb87862c844d39e5dff2b9');
INSERT INTO turnlog_events VALUES (108, 'workspace:/merged', 2, 'WorkspaceMerged/1', '{"into":"/"}', 1798202122688517, NULL, '1c26ac8cd972ad201c', 55, NULL, NULL, NULL, '\x412aa256c307878b643f5483932b9d1d62e521483830d03217ed9db3d5acc679');
INSERT INTO turnlog_events VALUES (109, 'workspace:/removed', 2, 'WorkspaceRemoved/1', '{}', 1798202122692709, NULL, '1c26ac8cd972ad201c', 56, NULL, NULL, NULL, '\x639110cad815a32eb9d3dfea727cc9da744112e7c64f1523197ab07cf13a4ff6');
INSERT INTO turnlog_events VALUES (110, 'creation:ready', 1, 'CreationReserved/1', '{"session_id":"session-02df7bc0d2e2061c04de","topic_id":"topic-ddc89f70c38df22b7b77","directory":"/merged","host":"1c26ac8cd972ad201c"}', 1798202122695238, NULL, '1c26ac8cd972ad201c', 57, NULL, NULL, '\x3524e0e6b421235100681c9d6b71c6a350eb6fade66f594f344c509a75c69552', '\x962699e70c2cd972cd296ca41df36e60d0ee5fffb317b1e479e48539a2ee0204');
INSERT INTO turnlog_events VALUES (111, 'session:session-02df7bc0d2e2061c04de', 1, 'SessionCreated/1', '{"root_id":"session-02df7bc0d2e2061c04de","family_id":"session-02df7bc0d2e2061c04de","origin":"run","workspace":"/","ready":false}', 1798202122701158, NULL, '1c26ac8cd972ad201c', 58, NULL, NULL, '\x3b9bfe60efcdd1c0d89d2af9e4d5c6034d742ef757cce76b933350f0561d1a59', '\x81858403fe21a0819f9073b3f710e92524a362d5ea6b96f3eed843ec4e0c6d5a');
INSERT INTO turnlog_events VALUES (112, 'creation:ready', 2, 'CreationStarted/1', '{"host":"1c26ac8cd972ad201c"}', 1798202122701158, NULL, '1c26ac8cd972ad201c', 58, NULL, NULL, NULL, '\x69e887037af9fa79f29d379c0bbb5cec1646292b2a90a24a6b6a1332b6b8c50f');
INSERT INTO turnlog_events VALUES (113, 'session:session-02df7bc0d2e2061c04de', 2, 'SessionReadied/1', '{}', 1798202122713955, NULL, '1c26ac8cd972ad201c', 59, NULL, NULL, NULL, '\xad6bfd517cae51289fa034d36651e2d45b781936a5b77157f8a28a4bce8ffd2f');
INSERT INTO turnlog_events VALUES (114, 'creation:ready', 3, 'CreationPublished/1', '{}', 1798202122713955, NULL, '1c26ac8cd972ad201c', 59, NULL, NULL, NULL, '\x302b98d606ab428dea876f5000884876cf4e9cc3948599ce70a47cee1f49615b');
INSERT INTO turnlog_events VALUES (115, 'creation:unfinished', 1, 'CreationReserved/1', '{"session_id":"session-b42f256d4c59dc7195d6","topic_id":"topic-9eba20681b3d117f5f82","directory":"/","host":"1c26ac8cd972ad201c"}', 1798202122719641, NULL, '1c26ac8cd972ad201c', 60, NULL, NULL, '\x01df54681f702fecedf850ec207987eb926c7ac77365adbfb84d232c2659091e', '\x54b75881599fe413637bf20db465e366790c11bea540d81d0bff198219210d1a');
INSERT INTO turnlog_events VALUES (116, 'session:session-b42f256d4c59dc7195d6', 1, 'SessionCreated/1', '{"root_id":"session-b42f256d4c59dc7195d6","family_id":"session-b42f256d4c59dc7195d6","origin":"run","workspace":"/","ready":false}', 1798202122725080, NULL, '1c26ac8cd972ad201c', 61, NULL, NULL, '\x4393e1988bb1c4672f1c2592ab022149378a65965e99fdb4b27fcd64f762ece5', '\xc568cafd0dbf7894d4573840b71e272a38eb2f3826f58da4a2d6d2a6ed0aed5e');
INSERT INTO turnlog_events VALUES (117, 'creation:unfinished', 2, 'CreationStarted/1', '{"host":"1c26ac8cd972ad201c"}', 1798202122725080, NULL, '1c26ac8cd972ad201c', 61, NULL, NULL, NULL, '\x2e351ca7c69d4ad06797d6ca86803cd83dba945b1d82712107c5c58583eb8f86');
INSERT INTO turnlog_events VALUES (118, 'creation:unfinished', 3, 'CreationReleased/1', '{}', 1798202122733870, NULL, '1c26ac8cd972ad201c', 62, NULL, NULL, NULL, '\x15273261002523b4d40aeb6d42bc1034700caca30e7b522f802121cea312258f');
INSERT INTO turnlog_events VALUES (119, 'creation:failed', 1, 'CreationReserved/1', '{"session_id":"session-82202b01f25484b4eee5","topic_id":"topic-026597f99f76b39b3262","directory":"/removed","host":"1c26ac8cd972ad201c"}', 1798202122737112, NULL, '1c26ac8cd972ad201c', 63, NULL, NULL, '\x2778d9320d137d722d15880f2ea379f6c9d53d1da86993a3d9ea30ea961c5cf8', '\x77a1addda63a7082d7d939e58015feaa1ba293e56fe318d5b9d7ef34cfea3fab');
INSERT INTO turnlog_events VALUES (120, 'creation:failed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798202122737112, NULL, '1c26ac8cd972ad201c', 63, NULL, NULL, NULL, '\x3b6955a2603a2aa530701d9192c59d8fd4ab3fa1531639b3029b630974987b80');
INSERT INTO turnlog_events VALUES (121, 'creation:dismissed', 1, 'CreationReserved/1', '{"session_id":"session-bfae5d5745d83f666d4a","topic_id":"topic-5b4b325c850f8513b895","directory":"/removed","host":"1c26ac8cd972ad201c"}', 1798202122742368, NULL, '1c26ac8cd972ad201c', 64, NULL, NULL, '\xc71b1402d6cd0aadf1116ce935df98356f39ddcef5955a05d98a8f95b7a57aee', '\x5bf901ec78d8700ab2583c3ac574d1191666be26b02e14c3b0586470732d33af');
INSERT INTO turnlog_events VALUES (122, 'creation:dismissed', 2, 'CreationFailed/1', '{"failure":"workspace_removed"}', 1798202122742368, NULL, '1c26ac8cd972ad201c', 64, NULL, NULL, NULL, '\x33ce6f7dd86c9c65feb3fb654a1759eeb94bfd57307f3f535ea3d6a32e4cb6fb');
INSERT INTO turnlog_events VALUES (123, 'creation:dismissed', 3, 'CreationDismissed/1', '{}', 1798202122748094, NULL, '1c26ac8cd972ad201c', 65, NULL, NULL, NULL, '\xcca6fd4f4fc619496c1c5da1e9278650b36c53546762aa0ac5857ff28ed4d170');
INSERT INTO turnlog_events VALUES (124, 'session:forgotten', 1, 'SessionCreated/1', '{"root_id":"forgotten","family_id":"forgotten","origin":"run"}', 1798202122751050, NULL, '1c26ac8cd972ad201c', 66, NULL, NULL, '\xfed3da4e485d343e078f7c7973bf607f33078e5a4b7a5e195485881702aa143e', '\x7a5a8b2515ede4583165bdc27647b20b49492659acd70c0ee1875e9c9c932312');
INSERT INTO turnlog_events VALUES (125, 'session:forgotten', 2, 'TurnInferred/1', '{"index":0,"revision":1,"role":"user","turn_id":"t1","number":1}', 1798202122756169, NULL, '1c26ac8cd972ad201c', 67, NULL, NULL, '\x1bd3acdaf93cfb9450f63f756616e18fa251427d1c8b01db8ab1a968a098c6e1', '\x25fad4f120612565df5322030103c8b45603bdc500713659129d0063b3698a92');
INSERT INTO turnlog_events VALUES (126, 'session:forgotten', 3, 'MessageAppended/1', '{"index":1,"revision":1,"role":"assistant","turn_id":"t1"}', 1798202122756169, NULL, '1c26ac8cd972ad201c', 67, NULL, NULL, '\x91a8096e4f776ed962a1f5ad2c0b234924e3e4296e513706f69fa36dd2cd041c', '\x7164a78b946b520fdc828131bee1b4368f87890f28bf374e600cb7f66c160f90');
INSERT INTO turnlog_events VALUES (127, 'session:forgotten', 4, 'TurnInferred/1', '{"index":2,"revision":2,"role":"user","turn_id":"t2","number":2,"previous_id":"t1"}', 1798202122761677, NULL, '1c26ac8cd972ad201c', 68, NULL, NULL, '\x5a808496f8099d5fb993f17dfbd0d503385f3d5b16dff6f8bd14100c1e91103a', '\x66297c90270ba5b448b3eab1ae38e6b2727f0e7247f146cd65b982edb5609e8f');
INSERT INTO turnlog_events VALUES (128, 'session:survivor', 1, 'SessionCopied/1', '{"kind":"branch","source_id":"forgotten","family_id":"survivor","length":2,"last_turn_id":"t1","turns":1,"extensible":true}', 1798202122766918, NULL, '1c26ac8cd972ad201c', 69, NULL, NULL, NULL, '\x9ad4f2f7708ff055d29cb0e59feecefc6af9e4048c031c96cb383ddde07ddf80');
INSERT INTO turnlog_events VALUES (129, 'copy:survivor', 1, 'CopyCommitted/1', '{"kind":"branch","source_id":"forgotten","host":"1c26ac8cd972ad201c","turn_id":"t1"}', 1798202122766918, NULL, '1c26ac8cd972ad201c', 69, NULL, NULL, NULL, '\x6352cd046845bfeaa9b8d53a5fe75eebc5517f2afb81ff0a26d437858068876a');
INSERT INTO turnlog_events VALUES (130, 'session:forgotten', 5, 'SessionDeleted/1', '{}', 1798202122774329, NULL, '1c26ac8cd972ad201c', 70, NULL, NULL, NULL, '\xef4895e03ab285139430960c22bbe49f79e88d69f6358ec169fe4c80f801fcb3');
INSERT INTO turnlog_events VALUES (131, 'session:forgotten', 6, 'SessionPurged/1', '{}', 1798202122774329, NULL, '1c26ac8cd972ad201c', 70, NULL, NULL, NULL, '\xc5484de58c69dc7bf7e0d26bfaa59abcedc6153172afd6390c13e9058593d79e');
INSERT INTO turnlog_events VALUES (132, 'session:forgotten', 7, 'TextErased/1', '{"positions":[124,127]}', 1798202122774329, NULL, '1c26ac8cd972ad201c', 70, NULL, NULL, NULL, '\x7368eb7254cb4d0279e46357045713356f2a3022116ef76284b6a265203cb45e');
INSERT INTO turnlog_families VALUES ('long', 'long', 61, 1577923200000000, 1, 0, 27, NULL, NULL);
INSERT INTO turnlog_families VALUES ('branch', 'branch', 64, 1798202122517036, 1, 1, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('trip', 'retry', 71, 1798202122544660, 1, 0, 24, 'u1', NULL);
INSERT INTO turnlog_families VALUES ('saved', 'saved', 87, 1798202122584860, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', 90, 1798202122594080, 1, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', 94, 1798202122605924, 0, 0, 79, NULL, NULL);
INSERT INTO turnlog_families VALUES ('redacted', 'redacted', 101, 1798202122638776, 1, 0, 95, NULL, NULL);
INSERT INTO turnlog_families VALUES ('session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', 111, 1798202122701158, 1, 0, 111, NULL, '/');
INSERT INTO turnlog_families VALUES ('session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', 116, 1798202122725080, 1, 0, 116, NULL, '/');
INSERT INTO turnlog_families VALUES ('survivor', 'survivor', 128, 1798202122766918, 1, 0, 124, NULL, NULL);
INSERT INTO turnlog_head VALUES (1, 1, 132, 1798202122774329, 0);
INSERT INTO turnlog_inputs VALUES ('saved', 'streak', 2, NULL, 4, '');
INSERT INTO turnlog_inputs VALUES ('saved', 'current', 3, '{"text":"unsent"}', 4, 'current-e9a15f676060e96bf139 current-d02a11eb3833252992bf');
INSERT INTO turnlog_inputs VALUES ('saved', 'conflict-cbb317532782937ad1e4', 2, '{"text":"in conflict"}', 4, '');
INSERT INTO turnlog_inputs VALUES ('saved', 'receipts', 0, NULL, 0, 'attempt-acc066c8557f03dc2cd5=1:1: attempt-a021be191aab9f70838d=1:3: attempt-4a5f6143bab7d54333ac=0:3:conflict-cbb317532782937ad1e4');
INSERT INTO turnlog_inputs VALUES ('saved', 'sending', 3, '{"text":"unsent"}', 4, '');
INSERT INTO turnlog_messages VALUES (1, 0, 2, 'system', 1798202122368087);
INSERT INTO turnlog_messages VALUES (1, 1, 3, 'user', 1798202122375971);
INSERT INTO turnlog_messages VALUES (4, 0, 5, 'user', 1798202122394702);
INSERT INTO turnlog_messages VALUES (1, 2, 10, 'assistant', 1798202122417993);
INSERT INTO turnlog_messages VALUES (1, 3, 11, 'tool', 1798202122417993);
INSERT INTO turnlog_messages VALUES (1, 4, 12, 'other', 1798202122417993);
INSERT INTO turnlog_messages VALUES (1, 5, 13, 'user', 1798202122444134);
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
INSERT INTO turnlog_messages VALUES (67, 5, 69, 'user', 1798202122531715);
INSERT INTO turnlog_messages VALUES (79, 0, 80, 'system', 1798202122573482);
INSERT INTO turnlog_messages VALUES (79, 1, 81, 'user', 1798202122573482);
INSERT INTO turnlog_messages VALUES (79, 2, 82, 'assistant', 1798202122573482);
INSERT INTO turnlog_messages VALUES (84, 1, 86, 'user', 1798202122584860);
INSERT INTO turnlog_messages VALUES (84, 2, 82, 'assistant', 1798202122584860);
INSERT INTO turnlog_messages VALUES (88, 1, 90, 'user', 1798202122594080);
INSERT INTO turnlog_messages VALUES (92, 1, 94, 'user', 1798202122605924);
INSERT INTO turnlog_messages VALUES (95, 0, 96, 'user', 1798202122617812);
INSERT INTO turnlog_messages VALUES (95, 1, 97, 'assistant', 1798202122623462);
INSERT INTO turnlog_messages VALUES (99, 0, 100, 'user', 1798202122638776);
INSERT INTO turnlog_messages VALUES (99, 1, 97, 'assistant', 1798202122638776);
INSERT INTO turnlog_messages VALUES (124, 0, 125, 'user', 1798202122756169);
INSERT INTO turnlog_messages VALUES (124, 1, 126, 'assistant', 1798202122756169);
INSERT INTO turnlog_messages VALUES (124, 2, 127, 'user', 1798202122761677);
INSERT INTO turnlog_segments VALUES (1, 'trip', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (4, 'scout', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (27, 'long', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (62, 'branch', 1, 5, 0, NULL, 22);
INSERT INTO turnlog_segments VALUES (64, 'branch', 1, 4, 1, NULL, NULL);
INSERT INTO turnlog_segments VALUES (67, 'retry', 1, 5, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (73, 'abandoned', 1, 1, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (77, 'draft', 1, 5, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (79, 'saved', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (84, 'saved', 79, 1, 3, NULL, NULL);
INSERT INTO turnlog_segments VALUES (88, 'recovered-3a8fdc9b7daf9e48ad66', 79, 1, 0, 85, NULL);
INSERT INTO turnlog_segments VALUES (92, 'recovered-753e93af85cb8c2ecdd8', 79, 1, 0, 85, NULL);
INSERT INTO turnlog_segments VALUES (95, 'redacted', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (99, 'redacted', NULL, 0, 3, NULL, NULL);
INSERT INTO turnlog_segments VALUES (111, 'session-02df7bc0d2e2061c04de', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (116, 'session-b42f256d4c59dc7195d6', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (124, 'forgotten', NULL, 0, 0, NULL, NULL);
INSERT INTO turnlog_segments VALUES (128, 'survivor', 124, 2, 0, NULL, NULL);
INSERT INTO turnlog_sessions VALUES ('scout', 'stored', 0, 1, 3, 'trip', 'trip', 'trip', 't1', 'scout', 'u1', 'run', NULL, 4, 1798202122388474, 1798202122406968, 4, 1, 4, 1, 1, NULL, NULL, 0, 5, NULL, 1, 't1', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('unstored', 'bound', 0, 1, 1, 'trip', 'trip', NULL, NULL, NULL, NULL, NULL, NULL, 8, 1798202122412280, 1798202122412280, NULL, 0, NULL, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('redacted', 'stored', 0, 1, 7, 'redacted', 'redacted', NULL, NULL, NULL, NULL, 'run', NULL, 95, 1798202122613799, 1798202122638776, 95, 3, 99, 2, 3, NULL, NULL, 0, 100, NULL, 1, 'turn-c8e9ddba8e5f75128f96', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('saved', 'stored', 0, 1, 12, 'saved', 'saved', NULL, NULL, NULL, NULL, 'run', NULL, 79, 1798202122568994, 1798202122672238, 79, 4, 84, 3, 3, NULL, 85, 1, 82, NULL, 1, 'turn-432d7c9587865f0c55d4', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-02df7bc0d2e2061c04de', 'stored', 0, 1, 2, 'session-02df7bc0d2e2061c04de', 'session-02df7bc0d2e2061c04de', NULL, NULL, NULL, NULL, 'run', '/', 111, 1798202122701158, 1798202122713955, 111, 0, 111, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('session-b42f256d4c59dc7195d6', 'stored', 0, 0, 1, 'session-b42f256d4c59dc7195d6', 'session-b42f256d4c59dc7195d6', NULL, NULL, NULL, NULL, 'run', '/', 116, 1798202122725080, 1798202122725080, 116, 0, 116, 0, 0, NULL, NULL, 0, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('trip', 'stored', 0, 1, 18, 'trip', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 1, 1798202122353363, 1798202122474124, 24, 3, 1, 6, 4, NULL, NULL, 1, 13, 22, 2, 't2', NULL, NULL, 0, '{"tokens":12}');
INSERT INTO turnlog_sessions VALUES ('long', 'stored', 0, 1, 35, 'long', 'long', NULL, NULL, NULL, NULL, 'import', NULL, 27, 1577923200000000, 1577923200000000, 27, 17, 27, 34, 1, NULL, NULL, 0, 61, NULL, 17, 'turn-12f4967dcb5032a97042', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('branch', 'stored', 0, 1, 2, 'branch', 'branch', NULL, NULL, NULL, 'u1', 'run', NULL, 62, 1798202122497776, 1798202122517036, 24, 0, 64, 4, 1, NULL, NULL, 1, 10, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('survivor', 'stored', 0, 1, 1, 'survivor', 'survivor', NULL, NULL, NULL, NULL, 'run', NULL, 128, 1798202122766918, 1798202122766918, 124, 0, 128, 2, 0, NULL, NULL, 0, 126, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('retry', 'stored', 0, 1, 4, 'retry', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 67, 1798202122531715, 1798202122544660, 24, 2, 67, 6, 1, NULL, NULL, 1, 69, NULL, 2, 'turn-7400565346d41993a15e', 'turn-7400565346d41993a15e', 5, 1, '{}');
INSERT INTO turnlog_sessions VALUES ('abandoned', 'abandoned', 0, 1, 2, 'abandoned', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 73, 1798202122548378, 1798202122556010, 24, 0, 73, 1, 0, NULL, NULL, 1, NULL, NULL, 0, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('draft', 'draft', 0, 1, 1, 'draft', 'trip', NULL, NULL, NULL, 'u1', 'run', NULL, 77, 1798202122561078, 1798202122561078, 24, 0, 77, 5, 0, NULL, NULL, 1, 10, NULL, 1, NULL, NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('forgotten', 'deleted', 1, 1, 7, 'forgotten', 'forgotten', NULL, NULL, NULL, NULL, 'run', NULL, 124, 1798202122751050, 1798202122774329, 124, 2, 124, 3, 2, NULL, NULL, 0, 127, NULL, 2, 't2', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'stored', 0, 1, 2, 'recovered-3a8fdc9b7daf9e48ad66', 'recovered-3a8fdc9b7daf9e48ad66', NULL, NULL, NULL, NULL, 'run', NULL, 88, 1798202122594080, 1798202122594080, 79, 1, 88, 2, 1, NULL, 85, 1, 90, NULL, 1, 'turn-8ba2525061da6763d399', NULL, NULL, 0, '{}');
INSERT INTO turnlog_sessions VALUES ('recovered-753e93af85cb8c2ecdd8', 'stored', 0, 1, 2, 'recovered-753e93af85cb8c2ecdd8', 'recovered-753e93af85cb8c2ecdd8', NULL, NULL, NULL, NULL, 'run', NULL, 92, 1798202122605924, 1798202122605924, 79, 1, 92, 2, 1, NULL, 85, 1, 94, NULL, 1, 'turn-ba280b993eb1bf5c97ce', NULL, NULL, 0, '{}');
INSERT INTO turnlog_snapshots VALUES ('session:long', 35, 'Snapshot/1', '{"state":{"id":"long","version":35,"presence":"stored","root_id":"long","family_id":"long","length":34,"revision":1,"last_turn_id":"turn-12f4967dcb5032a97042","turns":17,"extensible":true,"heard":17}}');
INSERT INTO turnlog_spans VALUES (4, 't1', 0, 1, 1);
INSERT INTO turnlog_spans VALUES (1, 't1', 1, 5, 1);
INSERT INTO turnlog_spans VALUES (1, 't2', 5, 6, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-57c6c75fd2a6f27b77dd', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-f8a52d688f32ce97392a', 2, 4, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-9bcb65155c96230ee255', 4, 6, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-20d1e1d6c7bde042e1b5', 6, 8, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-71498a1bf6f1c9d7d63b', 8, 10, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-d550af86c27b2493f93e', 10, 12, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-188aa72a996f80b3cda6', 12, 14, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-facb4ec7b7635ecbe7a2', 14, 16, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-5be3747eaedada774fca', 16, 18, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-e636ad1f61cc5ae8cd7c', 18, 20, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-ee8bcb592d60dc4ff876', 20, 22, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-8c62edbdeed9d3be639a', 22, 24, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-a052ea9b21f39fc4a3c9', 24, 26, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-ad9b6e8c33e96a44cc59', 26, 28, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-fac9ab2a0edcd86f5d4b', 28, 30, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-d4336a5e67c42dd1609a', 30, 32, 1);
INSERT INTO turnlog_spans VALUES (27, 'turn-12f4967dcb5032a97042', 32, 34, 1);
INSERT INTO turnlog_spans VALUES (67, 'turn-7400565346d41993a15e', 5, 6, 1);
INSERT INTO turnlog_spans VALUES (79, 'turn-328a86d9e4ad111dd767', 1, 3, 1);
INSERT INTO turnlog_spans VALUES (84, 'turn-432d7c9587865f0c55d4', 1, 3, 1);
INSERT INTO turnlog_spans VALUES (88, 'turn-8ba2525061da6763d399', 1, 2, 1);
INSERT INTO turnlog_spans VALUES (92, 'turn-ba280b993eb1bf5c97ce', 1, 2, 1);
INSERT INTO turnlog_spans VALUES (95, 't1', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (99, 'turn-c8e9ddba8e5f75128f96', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (124, 't1', 0, 2, 1);
INSERT INTO turnlog_spans VALUES (124, 't2', 2, 3, 1);
INSERT INTO turnlog_submissions VALUES ('saved', 'accepted', 1, 'accepted', '1c26ac8cd972ad201c');
INSERT INTO turnlog_submissions VALUES ('saved', 'unknown', 3, 'pending', '1c26ac8cd972ad201c');
INSERT INTO turnlog_summaries VALUES (22, 'trip', 't1', 5, 1, NULL);
INSERT INTO turnlog_thoughts VALUES ('scout', 'scout', 6, 'cfg:0', 1);
INSERT INTO turnlog_thoughts VALUES ('unstored', 'scout', 9, 'extra:0', 1);
INSERT INTO turnlog_turns VALUES ('scout', 't1', 'completed', 5, 5, NULL, 1, NULL, NULL, 0, NULL, NULL, 1798202122394702, 1798202122406968);
INSERT INTO turnlog_turns VALUES ('trip', 't3', 'cancelled', 14, 14, NULL, NULL, NULL, NULL, 0, NULL, NULL, 1798202122429429, 1798202122433645);
INSERT INTO turnlog_turns VALUES ('trip', 't1', 'failed', 3, 3, 'm1', 1, NULL, 't2', 0, 18, '{"tokens":12}', 1798202122375971, 1798202122444134);
INSERT INTO turnlog_turns VALUES ('trip', 't2', 'completed', 20, 13, NULL, 2, 't1', NULL, 0, NULL, NULL, 1798202122444134, 1798202122469549);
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
INSERT INTO turnlog_turns VALUES ('retry', 'turn-7400565346d41993a15e', 'waiting', 69, 69, 'message-03ddf071b9edf94c61e9', 2, 't1', NULL, 0, NULL, NULL, 1798202122531715, NULL);
INSERT INTO turnlog_turns VALUES ('retry', 'queued', 'queued', 71, 71, NULL, NULL, NULL, NULL, 0, NULL, NULL, 1798202122544660, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-328a86d9e4ad111dd767', 'completed', 81, 81, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798202122573482, NULL);
INSERT INTO turnlog_turns VALUES ('saved', 'turn-432d7c9587865f0c55d4', 'completed', 86, 86, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798202122584860, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-3a8fdc9b7daf9e48ad66', 'turn-8ba2525061da6763d399', 'completed', 90, 90, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798202122594080, NULL);
INSERT INTO turnlog_turns VALUES ('recovered-753e93af85cb8c2ecdd8', 'turn-ba280b993eb1bf5c97ce', 'completed', 94, 94, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798202122605924, NULL);
INSERT INTO turnlog_turns VALUES ('redacted', 't1', 'failed', 96, 96, NULL, 1, NULL, NULL, 0, NULL, NULL, 1798202122617812, 1798202122628843);
INSERT INTO turnlog_turns VALUES ('redacted', 'turn-c8e9ddba8e5f75128f96', 'completed', 100, 100, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798202122638776, NULL);
INSERT INTO turnlog_turns VALUES ('forgotten', 't1', 'completed', 125, 125, NULL, 1, NULL, NULL, 1, NULL, NULL, 1798202122756169, NULL);
INSERT INTO turnlog_turns VALUES ('forgotten', 't2', 'completed', 127, 127, NULL, 2, 't1', NULL, 1, NULL, NULL, 1798202122761677, NULL);
INSERT INTO turnlog_unfinished VALUES ('retry', 'stalled_queue', 'queued', 0, NULL, NULL, NULL, 71);
INSERT INTO turnlog_unfinished VALUES ('draft', 'draft_copy', 'draft', 0, '1c26ac8cd972ad201c', NULL, NULL, 78);
INSERT INTO turnlog_unfinished VALUES ('recovered-753e93af85cb8c2ecdd8', 'recovery_branch', 'recovered-753e93af85cb8c2ecdd8', 0, NULL, NULL, NULL, 93);
INSERT INTO turnlog_unfinished VALUES ('redacted', 'unknown_tool_call', 'pay', 0, NULL, 'turn-c8e9ddba8e5f75128f96', 1, 101);
INSERT INTO turnlog_unfinished VALUES ('saved', 'unknown_submission', 'unknown', 0, '1c26ac8cd972ad201c', NULL, NULL, 104);
INSERT INTO turnlog_unfinished VALUES ('session-b42f256d4c59dc7195d6', 'unfinished_creation', 'unfinished', 0, NULL, NULL, NULL, 118);
INSERT INTO turnlog_unfinished VALUES ('session-82202b01f25484b4eee5', 'failed_creation', 'failed', 0, NULL, NULL, NULL, 120);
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
